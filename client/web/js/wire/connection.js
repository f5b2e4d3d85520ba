// One websocket that comes back by itself, and the server's clock.

import { noteInviteReply } from "../place.js";
import { takeSocket } from "./socket.js";

const KICKED = 4001;
const REPLACED = 4002;
const PROBE_EVERY_MS = 3000;
const PATIENCE_MS = 5000;
const SILENT_AFTER_MS = 2000;
const LONGEST_RETRY_MS = 4000;

/** @type {Wire.Refusal} */
export const OFFLINE = { type: "error", code: "offline", message: "not connected" };

export class Connection {
  /**
   * `stalled`: the server answers, but its store does not. `replaced`: the player opened too many
   * connections, and this one stays closed until they ask for it.
   * @type {"connecting" | "open" | "stalled" | "lost" | "replaced"}
   */
  state = "connecting";
  /** Whether the server has said nothing for a while since it was asked something. */
  isSilent = false;
  /** It is no table's news, so it does not wait for the cards. @type {(news: Wire.LobbyNews) => void} */
  onLobbyNews = () => {};
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, (reply: any) => void>} */
  #asked = new Map();
  #lastId = 0;
  #failures = 0;
  #retry = 0;
  #silenceTimer = 0;
  #probing = false;
  #clockOffset = Date.now() - performance.now();
  #listener;

  /**
   * @param {{
   *   opened: () => void,
   *   changed?: () => void,
   *   lost?: (kicked: boolean) => void,
   *   news?: (message: Wire.News) => void,
   * }} listener
   */
  constructor(listener) {
    this.#listener = listener;
    this.connect();
    setInterval(() => this.#probe(), PROBE_EVERY_MS);
    // A phone suspends its sockets without closing them, so test the line on every return.
    const wake = () => (this.state === "lost" && !this.#socket ? this.connect() : this.#probe());
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    addEventListener("online", wake);
    addEventListener("pageshow", wake);
  }

  /** Whether what the server last said can be taken for current. */
  get live() {
    return this.state === "open";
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
    this.#awaitWord();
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
      const invited = "invite" in fields && fields.invite;
      if (invited) noteInviteReply(reply);
      // With an invite, a rate limit is the lock-out for wrong codes, which must be shown.
      const passing = invited ? ["unavailable"] : ["unavailable", "rate_limited"];
      if (reply.type !== "error" || !passing.includes(reply.code)) return reply;
      await new Promise((resolve) => setTimeout(resolve, 1500));
    }
    return OFFLINE;
  }

  connect() {
    if (this.#socket) return;
    clearTimeout(this.#retry);
    const socket = takeSocket();
    this.#socket = socket;
    this.#retry = setTimeout(() => this.#drop(), 2 * PATIENCE_MS);
    const opened = () => {
      clearTimeout(this.#retry);
      this.#probe();
      this.#listener.opened();
    };
    // Not at once, because whoever is making this connection has not finished setting up.
    if (socket.readyState === WebSocket.OPEN) queueMicrotask(opened);
    else socket.onopen = opened;
    socket.onclose = ({ code }) => this.#drop(code);
    socket.onmessage = ({ data }) => {
      this.#noteSilence(false);
      const message = JSON.parse(data);
      const resolve = this.#asked.get(message.id);
      this.#asked.delete(message.id);
      if (this.#asked.size) this.#awaitWord();
      if (resolve) resolve(message);
      else if (message.type === "lobby_news") this.onLobbyNews(message);
      else this.#listener.news?.(message);
    };
  }

  /** Give this socket up, and open another shortly. @param {number} [closeCode] */
  #drop(closeCode) {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.#noteSilence(false);
    this.#become(closeCode === REPLACED ? "replaced" : "lost");
    this.#listener.lost?.(closeCode === KICKED);
    for (const resolve of this.#asked.values()) resolve(OFFLINE);
    this.#asked.clear();
    clearTimeout(this.#retry);
    if (closeCode === REPLACED) return;
    // Jitter keeps a restarted server's players from all returning at one instant.
    const wait =
      Math.min(LONGEST_RETRY_MS, 200 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.connect(), wait);
  }

  #awaitWord() {
    this.#silenceTimer ||= setTimeout(() => this.#noteSilence(true), SILENT_AFTER_MS);
  }

  /** @param {boolean} isSilent */
  #noteSilence(isSilent) {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
    if (isSilent === this.isSilent) return;
    this.isSilent = isSilent;
    this.#listener.changed?.();
  }

  /** @param {Connection["state"]} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.#listener.changed?.();
  }

  /** Only an answer shows that the line works: an open socket does not. */
  async #probe() {
    if (this.#socket?.readyState !== WebSocket.OPEN || this.#probing) return;
    this.#probing = true;
    const sent = performance.now();
    const silence = setTimeout(() => this.#drop(), PATIENCE_MS);
    const reply = await this.ask("get_time");
    clearTimeout(silence);
    this.#probing = false;
    if (reply.type === "error") return;
    this.#failures = 0;
    this.#become(reply.store_down ? "stalled" : "open");
    // The server read its clock between our two readings. Move ours only as far as that demands.
    const [earliest, latest] = [reply.now - performance.now(), reply.now - sent];
    this.#clockOffset = Math.min(latest, Math.max(earliest, this.#clockOffset));
  }
}
