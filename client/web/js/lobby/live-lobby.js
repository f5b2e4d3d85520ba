// The public tables, kept current from the server's news of what has changed.

/** @typedef {Omit<Required<Wire.LobbyTile>, "rules"> & { rules: Wire.Rules }} Listed */

export class LiveLobby {
  /** A table is a new object only when it has changed. @type {Listed[] | null} */
  tables = null;
  playerTables = false;
  #wanted = false;
  #connection;

  /**
   * @param {import("../wire/connection.js").Connection} connection
   * @param {(before: Map<string, Listed>) => void} changed
   */
  constructor(connection, changed) {
    this.#connection = connection;
    connection.onLobbyNews = (news) => {
      const before = new Map(this.tables?.map((one) => [one.table, one]));
      this.#follow(before, news);
      changed(before);
    };
    // A watcher keeps the house's bots playing, which a tab in the background should not.
    document.addEventListener("visibilitychange", () => this.#wanted && this.#ask());
  }

  /** Each new socket has to be told again. */
  watch(wanted = true) {
    if (!wanted && !this.#wanted) return;
    this.#wanted = wanted;
    this.#ask();
  }

  #ask() {
    this.#connection.insist("watch_lobby", { on: this.#wanted && !document.hidden });
  }

  /** @param {Map<string, Listed>} before @param {Wire.LobbyNews} news */
  #follow(before, { tables, rules = [], order, player_tables = false }) {
    const known = new Map(before);
    for (const change of tables) {
      const terms = change.rules !== undefined && { rules: rules[change.rules] };
      const listed = /** @type {Listed} */ ({ ...known.get(change.table), ...change, ...terms });
      known.set(change.table, listed);
    }
    this.tables = (order ?? [...known.keys()]).flatMap((table) => known.get(table) ?? []);
    if (order) this.playerTables = player_tables;
  }
}
