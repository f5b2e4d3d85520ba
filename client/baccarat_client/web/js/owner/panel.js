// The owner's panel on the table page, and the knocks that wait for them while it is shut.

import { html, useEffect, useRef, useState } from "../../vendor/preact.js";
import { Dialog } from "../parts/dialog.js";
import { place } from "../place.js";
import { words } from "../words/language.js";
import { ownerWords } from "../words/owner.js";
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
  game: [Pause, NewGame, Closing],
  settings: [Settings],
};

const POLL_MS = 2000;

/** The table as its owner sees it. Chips change with every hand, so an open panel keeps asking.
 * @param {import("../table/session.js").Session} session @param {boolean} isOpen */
function useDetails({ connection, feed }, isOpen) {
  const [details, setDetails] = useState(/** @type {Wire.TableDetails | null} */ (null));
  async function read() {
    const reply = await connection.insist("get_table", { table: place.table });
    if (reply.type !== "error") setDetails(reply);
  }
  useEffect(() => {
    if (!feed.live) return;
    let [timer, stopped] = [0, false];
    async function poll() {
      await read();
      if (isOpen && !stopped) timer = setTimeout(poll, POLL_MS);
    }
    poll();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [feed.live, feed.changesHeard, isOpen]);
  return { details, read };
}

/** @param {Pick<SectionProps, "session">} props */
export function OwnerPanel({ session }) {
  const isOpen = session.panel === "owner";
  const { details, read } = useDetails(session, isOpen);
  const { send, busy, refusal, setRefusal } = useOrders(session.connection);
  const [tab, setTab] = useState(/** @type {keyof typeof TABS} */ ("invite"));
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => setRefusal(null), [isOpen, tab]);
  useEffect(() => top.current?.parentElement?.scrollTo(0, 0), [tab]);
  if (!details) return null;

  /** @type {Order} */
  async function order(type, fields) {
    const done = await send(type, { table: place.table, ...fields });
    if (done) read();
    return Boolean(done);
  }
  const props = { session, details, order };
  if (!isOpen)
    return html`<div class="owner at-the-door"><${Knocks} ...${props} most=${2} /></div>`;

  const names = /** @type {(keyof typeof TABS)[]} */ (Object.keys(TABS));
  return html`<${Dialog} title=${words.hostPanel} onClose=${() => session.open(null)}>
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
      <${Knocks} ...${props} />
      ${TABS[tab].map((Section) => html`<${Section} ...${props} />`)}
    </div>
  <//>`;
}
