// Who this browser plays as. Every tab shares it.

import { recall, remember } from "../memory.js";

/** @typedef {{ token: string, player_id: string, name: string }} Remembered */

/** @returns {Remembered | null} */
export const rememberedPlayer = () => JSON.parse(recall("player") ?? "null");

/** Take a recovery link's token out of the address bar and the history. */
function takeLinkToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token !== null) history.replaceState(null, "", location.pathname + location.search);
  return token;
}

export class Identity {
  /** @type {Wire.Welcome | null} */
  player = null;
  /** Why the last player is gone: `kicked`, `bad_token` or `unknown_player`. @type {string | null} */
  dismissal = null;
  /** Someone else whom this browser remembers, after a recovery link. @type {Remembered | null} */
  otherPlayer = null;
  #linkToken = takeLinkToken();

  constructor() {
    // A link opened in a tab that is already at this table changes only the fragment.
    addEventListener("hashchange", () => location.hash.includes("token=") && location.reload());
    addEventListener("storage", ({ key }) => {
      const other = key?.endsWith("player") && rememberedPlayer();
      if (other && other.token !== this.player?.token && !this.otherPlayer) location.reload();
    });
  }

  /** Log in as whoever played here last, if anyone.
   * @param {import("./connection.js").Connection} connection
   * @returns {Promise<boolean>} false if the line dropped first */
  async resume(connection) {
    const known = rememberedPlayer();
    const last = this.#linkToken ? null : (this.player ?? known);
    const token = this.#linkToken ?? last?.token;
    if (!token) return true;
    const reply = await connection.insist("login", { token, player_id: last?.player_id });
    if (reply.type === "error") {
      if (reply.code === "offline") return false;
      this.dismiss(reply.recoverable === false ? "unknown_player" : "bad_token", token);
      return this.resume(connection);
    }
    this.player = reply;
    this.#linkToken = null;
    if (known && known.player_id !== reply.player_id) this.otherPlayer = known;
    else this.keep();
    return true;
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

  /** Forget a token that the server no longer takes. @param {string} why */
  dismiss(why, token = this.player?.token) {
    if (rememberedPlayer()?.token === token) remember("player", null);
    this.#linkToken = this.player = this.otherPlayer = null;
    this.dismissal = why;
  }
}
