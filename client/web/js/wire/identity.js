// Who this browser plays as. Every tab shares it.

import { recall, remember, watchOtherTabs } from "../memory.js";

/** @typedef {{ token: string, player_id: string, name: string }} Remembered */

const LINK_SECRET = /[#&](token|code)=([^&]*)/;

/** @returns {Remembered | null} */
const rememberedPlayer = () => JSON.parse(recall("player") ?? "null");

/** Take a link's token or device code out of the address bar and the history. */
function takeLinkSecret() {
  const [, kind, secret] = location.hash.match(LINK_SECRET) ?? [];
  if (kind) history.replaceState(null, "", location.pathname + location.search);
  return secret ? { [kind]: secret } : null;
}

export class Identity {
  /** @type {Wire.Welcome | null} */
  player = null;
  /** Why the last player is gone, or a link failed: a key of `words.dismissals`. @type {string | null} */
  dismissal = null;
  /** Someone else whom this browser remembers, after a link. @type {Remembered | null} */
  otherPlayer = null;
  #link = takeLinkSecret();

  constructor() {
    // A link opened in a tab that is already at this table changes only the fragment.
    addEventListener("hashchange", () => LINK_SECRET.test(location.hash) && location.reload());
    watchOtherTabs("signed-out", () => location.reload());
    watchOtherTabs("player", () => {
      const other = rememberedPlayer();
      if (other && other.token !== this.player?.token && !this.otherPlayer) location.reload();
    });
  }

  /** Whether there is someone to log in as. */
  get isKnown() {
    return this.#secret() !== null;
  }

  /** Log in as whoever played here last, if anyone.
   * @param {import("./connection.js").Connection} connection
   * @returns {Promise<boolean>} false if the line dropped first */
  async resume(connection) {
    const secret = this.#secret();
    if (!secret) return true;
    const reply = await connection.insist("login", secret);
    if (reply.type === "error") {
      if (reply.code === "offline") return false;
      const why = reply.recoverable === false ? "unknown_player" : "bad_token";
      this.dismiss(secret.code ? "stale_link" : why, secret.token);
      return this.resume(connection);
    }
    this.#welcome(reply);
    return true;
  }

  /** Resume, and `ask` right behind the login, which saves a round trip. If that login is refused
   * or put off, what was asked was answered as to a stranger, and so it is asked again afterwards.
   * @param {import("./connection.js").Connection} connection @param {() => Promise<unknown>} ask */
  async resumeAnd(connection, ask) {
    const secret = this.#secret();
    const login = secret && connection.ask("login", secret);
    const asked = ask();
    const reply = await login;
    if (reply?.type === "welcome") this.#welcome(reply);
    else if (reply && (await this.resume(connection))) return asked.then(ask);
    return asked;
  }

  /** @returns {{ token?: string, code?: string, player_id?: string } | null} */
  #secret() {
    const last = this.player ?? rememberedPlayer();
    return this.#link ?? (last && { token: last.token, player_id: last.player_id });
  }

  /** @param {Wire.Welcome} player */
  #welcome(player) {
    const known = rememberedPlayer();
    this.player = player;
    this.#link = null;
    if (known && known.player_id !== player.player_id) this.otherPlayer = known;
    else this.keep();
  }

  /** Become a new player, or return the refusal.
   * @param {import("./connection.js").Connection} connection @param {string} name */
  async register(connection, name) {
    const reply = await connection.ask("login", { name });
    if (reply.type === "error") return reply;
    this.player = reply;
    this.dismissal = null;
    this.keep();
    return null;
  }

  /** Remember the present player, in place of any other. */
  keep() {
    if (!this.player) return;
    const { token, player_id, name } = this.player;
    this.otherPlayer = null;
    remember("player", JSON.stringify({ token, player_id, name }));
  }

  /** @param {Wire.News} news */
  follow(news) {
    if (news.type !== "renamed" || !this.player) return;
    this.player = { ...this.player, name: news.name };
    if (!this.otherPlayer) this.keep();
  }

  /** Forget the player, in every tab. */
  signOut() {
    remember("player", null);
    remember("signed-out", `${Date.now()}`);
    location.reload();
  }

  /** Forget a token that the server no longer takes. @param {string} why */
  dismiss(why, token = this.player?.token) {
    if (rememberedPlayer()?.token === token) remember("player", null);
    this.#link = this.player = this.otherPlayer = null;
    this.dismissal = why;
  }
}
