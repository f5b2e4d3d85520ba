// One websocket that comes back by itself, and the server's clock.

const KICKED = 4001;
const PROBE_EVERY_MS = 10_000;
const PATIENCE_MS = 5000;
const LONGEST_RETRY_MS = 4000;

/** @type {Wire.Refusal} */
const OFFLINE = { type: "error", code: "offline", message: "not connected" };

export class Connection {
  /** @type {"connecting" | "open" | "lost"} */
  state = "connecting";
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, (reply: any) => void>} */
  #asked = new Map();
  #lastId = 0;
  #failures = 0;
  #retry = 0;
  #probing = false;
  #clockOffset = Date.now() - performance.now();
  #listener;

  /**
   * @param {{
   *   opened: () => void,
   *   lost: (kicked: boolean) => void,
   *   news?: (message: Wire.News) => void,
   * }} listener
   */
  constructor(listener) {
    this.#listener = listener;
    this.#connect();
    setInterval(() => this.#probe(), PROBE_EVERY_MS);
    // A phone suspends its sockets without closing them, so test the line on every return.
    const wake = () => (this.#socket ? this.#probe() : this.#connect());
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    addEventListener("online", wake);
    addEventListener("pageshow", wake);
  }

  /** The server's time in Unix milliseconds. The device's own clock may be wrong. */
  now() {
    return this.#clockOffset + performance.now();
  }

  /**
   * Send a request. If the line drops first, the reply is the refusal `offline`, and the request
   * may or may not have taken effect.
   * @template {keyof Wire.Replies} Type
   * @param {Type} type
   * @returns {Promise<Wire.Replies[Type] | Wire.Refusal>}
   */
  ask(type, fields = {}) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return Promise.resolve(OFFLINE);
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ type, id, ...fields }));
    return new Promise((resolve) => this.#asked.set(id, resolve));
  }

  /**
   * Ask again for as long as the server is merely busy and this socket lasts.
   * @template {keyof Wire.Replies} Type
   * @param {Type} type
   */
  async insist(type, fields = {}) {
    const socket = this.#socket;
    while (socket === this.#socket) {
      const reply = await this.ask(type, fields);
      // With an invite, a rate limit is the lock-out for wrong codes, which the visitor must hear of.
      const passing =
        "invite" in fields && fields.invite ? ["unavailable"] : ["unavailable", "rate_limited"];
      if (reply.type !== "error" || !passing.includes(reply.code)) return reply;
      await new Promise((resolve) => setTimeout(resolve, 1500));
    }
    return OFFLINE;
  }

  /** Give this socket up and open another. */
  restart(kicked = false) {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.state = "lost";
    this.#listener.lost(kicked);
    for (const resolve of this.#asked.values()) resolve(OFFLINE);
    this.#asked.clear();
    // Jitter keeps a restarted server's players from all returning at one instant.
    const wait =
      Math.min(LONGEST_RETRY_MS, 200 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#connect(), wait);
  }

  #connect() {
    clearTimeout(this.#retry);
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`, "baccarat.v1.json");
    this.#socket = socket;
    this.#retry = setTimeout(() => this.restart(), 2 * PATIENCE_MS);
    socket.onopen = () => {
      clearTimeout(this.#retry);
      this.state = "open";
      this.#probe();
      this.#listener.opened();
    };
    socket.onclose = ({ code }) => this.restart(code === KICKED);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      const resolve = this.#asked.get(message.id);
      this.#asked.delete(message.id);
      if (resolve) resolve(message);
      else this.#listener.news?.(message);
    };
  }

  async #probe() {
    if (this.state !== "open" || this.#probing) return;
    this.#probing = true;
    const sent = performance.now();
    const silence = setTimeout(() => this.restart(), PATIENCE_MS);
    const reply = await this.ask("get_time");
    clearTimeout(silence);
    this.#probing = false;
    if (reply.type === "error") return;
    this.#failures = 0;
    // The server read its clock between our two readings. Move ours only as far as that demands.
    const [earliest, latest] = [reply.now - performance.now(), reply.now - sent];
    this.#clockOffset = Math.min(latest, Math.max(earliest, this.#clockOffset));
  }
}
