// The owner's panel on the table page, and the knocks that wait for them while it is shut.

import { html, useEffect, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { Dialog } from "../parts/dialog.js";
import { place } from "../place.js";
import { words } from "../words/language.js";
import { ownerWords } from "../words/owner.js";
import { Contest } from "./contest.js";
import { Problem, useOrders } from "./controls.js";
import { Closing, NewGame, Pause } from "./game.js";
import { Entry, InviteLink, Television } from "./inviting.js";
import { Bots, Knocks, People } from "./people.js";
import { Settings } from "./settings.js";

/**
 * @typedef {(type: keyof Wire.Replies, fields?: object) => Promise<boolean>} Order
 *   Sends a request about this table, and says whether it was done. The panel shows a refusal.
 * @typedef {{ session: import("../table/session.js").Session, details: Wire.TableDetails,
 *   order: Order }} SectionProps
 */

/** Each tab's sections, in order. A tab's name is in `tabs` of the owner's words. */
const TABS = {
  invite: [InviteLink, Television, Entry],
  people: [People, Bots],
  contest: [Contest],
  game: [Pause, NewGame, Closing],
  settings: [Settings],
};

const POLL_MS = 2000;

/** Where the panel was left. @type {keyof typeof TABS} */
let lastTab = "invite";

/** The table as its owner sees it, and a way to change it.
 * @param {SectionProps["session"]} session @param {boolean} polls since chips change unannounced */
function useOwnTable({ connection, feed }, polls) {
  const [details, setDetails] = useState(/** @type {Wire.TableDetails | null} */ (null));
  const { send, ...state } = useOrders(connection);
  async function read() {
    const reply = await connection.insist("get_table", { table: place.table });
    if (reply.type !== "error") setDetails(reply);
  }
  useEffect(() => {
    if (!feed.live) return;
    let [timer, stopped] = [0, false];
    async function poll() {
      await read();
      if (polls && !stopped) timer = setTimeout(poll, POLL_MS);
    }
    poll();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [feed.live, feed.changesHeard]);

  /** @type {Order} */
  async function order(type, fields) {
    const done = await send(type, { table: place.table, ...fields });
    if (done) read();
    return Boolean(done);
  }
  return { details, order, ...state };
}

/** @param {Pick<SectionProps, "session">} props */
export function AtTheDoor({ session }) {
  const { details, order } = useOwnTable(session, false);
  if (!details?.people.some(({ knocking }) => knocking)) return null;
  return html`<div class="at-the-door"><${Knocks} details=${details} order=${order} most=${2} /></div>`;
}

/** @param {Pick<SectionProps, "session">} props */
export function OwnerPanel({ session }) {
  const { details, order, busy, refusal, setRefusal } = useOwnTable(session, true);
  const [tab, setTab] = useState(lastTab);
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    lastTab = tab;
    setRefusal(null);
    top.current?.parentElement?.scrollTo(0, 0);
  }, [tab]);

  const props = { session, details, order };
  const names = /** @type {(keyof typeof TABS)[]} */ (Object.keys(TABS));
  return html`<${Dialog} tall title=${words.hostPanel} onClose=${() => session.open(null)}>
    <div class="owner panel" ref=${top} aria-busy=${busy}>
      <header>
        <nav>
          ${names.map(
            (name) =>
              html`<button aria-pressed=${name === tab} onClick=${() => setTab(name)}>${ownerWords().tabs[name]}</button>`,
          )}
        </nav>
        ${!session.feed.live && html`<p class="banner offline" role="alert">${words.notLive}</p>`}
        <${Problem} refusal=${refusal} />
      </header>
      ${details && html`<${Knocks} ...${props} />${TABS[tab].map((Section) => html`<${Section} ...${props} />`)}`}
    </div>
  <//>`;
}
