// From a table: the drawer of the other tables, and the alert when one of them turns good.

import { html, useEffect, useMemo } from "../../vendor/preact.js";
import { Drawer, sideBySide } from "../lobby/drawer.js";
import { passes, Search } from "../lobby/finder.js";
import { ListingLink } from "../lobby/listing.js";
import { LiveLobby } from "../lobby/live-lobby.js";
import { recall, remember } from "../memory.js";
import { TableTitle } from "../parts/frame.js";
import { Icon } from "../parts/icon.js";
import { GoodLabels } from "../parts/roads.js";
import { linkTo, place } from "../place.js";
import { fill, words } from "../words/language.js";
import { lobbyWords } from "../words/lobby.js";

/** @typedef {import("../lobby/live-lobby.js").Listed} Listed */

const ALERT_MS = 8000;
// In a large house some table turns good every second.
const BETWEEN_ALERTS_MS = 20_000;

const roomForTwo = matchMedia("(min-width: 48em) and (min-height: 32em)");

/** @param {string} table */
const linkToOther = (table) => linkTo("table", { table });

class Lookout {
  alerts = recall("alerts") !== null;
  /** @type {string | null} */
  #alerted = null;
  #alertedAt = -Infinity;
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.search = new Search("drawer", session.redraw);
    this.lobby = new LiveLobby(session.connection, (before) => this.#compare(before));
  }

  get others() {
    return this.lobby.tables?.filter(({ table }) => table !== place.table);
  }

  /** The table that has just turned good, while it still is. */
  get alerted() {
    return this.others?.find(({ table, good }) => table === this.#alerted && good.length);
  }

  toggleAlerts() {
    this.alerts = !this.alerts;
    remember("alerts", this.alerts ? "on" : null);
    this.dismiss();
  }

  dismiss() {
    this.#alerted = null;
    this.#session.redraw();
  }

  /** The drawer's search and filter choose what is worth an alert. @param {Map<string, Listed>} before */
  #compare(before) {
    if (this.#session.panel === "tables") return this.#session.redraw();
    if (this.#alerted) this.#session.redraw();
    if (!this.alerts || performance.now() < this.#alertedAt + BETWEEN_ALERTS_MS) return;
    const turned = this.search.found(this.others ?? []).find(({ table, good }) => {
      const gained = good.filter((name) => before.get(table)?.good.includes(name) === false);
      return gained.length > 0 && passes(this.search.filter, gained);
    });
    if (!turned) return;
    this.#alerted = turned.table;
    this.#alertedAt = performance.now();
    setTimeout(() => this.dismiss(), ALERT_MS);
    this.#session.redraw();
  }
}

/** @param {{ session: import("./session.js").Session, online: boolean }} props */
export function OtherTables({ session, online }) {
  const lookout = useMemo(() => new Lookout(session), []);
  const isOpen = session.panel === "tables";
  const wanted = isOpen || lookout.alerts;
  useEffect(() => {
    if (online) lookout.lobby.watch(wanted);
  }, [online, wanted]);

  if (!isOpen) return html`<${Alert} lookout=${lookout} />`;
  /** @param {Listed} listed */
  const beside = ({ table, title }) => html`<${ListingLink} icon="beside"
    href=${sideBySide([place.table, table])} label=${fill(lobbyWords().playBeside, title)} />`;
  return html`<${Drawer} title=${words.tables} tables=${lookout.others} search=${lookout.search} live=${online}
      hrefOf=${linkToOther} links=${roomForTwo.matches ? beside : undefined} onClose=${() => session.open(null)}>
    <button class="alert-switch" role="switch" aria-checked=${lookout.alerts} onClick=${() => lookout.toggleAlerts()}>
      ${lobbyWords().alert}
    </button>
  <//>`;
}

/** It lies over the roads, clear of the cards and the spots. @param {{ lookout: Lookout }} props */
function Alert({ lookout }) {
  const { alerted } = lookout;
  return html`<div class="good-alert" role="status">
    ${
      alerted &&
      html`<div class="notice">
        <a href=${linkToOther(alerted.table)}>
          <small>${lobbyWords().turnedGood}</small><${TableTitle} title=${alerted.title} /><${GoodLabels} ...${alerted} />
        </a>
        <button class="tool" aria-label=${words.close} onClick=${() => lookout.dismiss()}><${Icon} name="close" /></button>
      </div>`
    }
  </div>`;
}
