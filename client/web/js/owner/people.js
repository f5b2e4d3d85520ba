// Who is at the table or asks to be, and what the owner can do about each of them.

import { html, useState } from "../../vendor/preact.js";
import { Icon } from "../parts/icon.js";
import { Name, nameInWords } from "../parts/names.js";
import { dollars, signed, trend } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import { ownerWords } from "../words/owner.js";
import { Amount, Confirm, Row, Switch } from "./controls.js";

/**
 * @typedef {import("./panel.js").SectionProps} Props
 * @typedef {Props & { guest: Wire.Guest, name: string, done: () => void }} GuestProps
 */

const MAX_BOTS = 8;

/** @param {Props & { most?: number }} props */
export function Knocks({ details, order, most }) {
  const { knocks, letIn, decline } = ownerWords();
  const waiting = details.people.filter(({ knocking }) => knocking).slice(0, most);
  return html`<div class="knocks" role="status">
    ${waiting.map((guest) => {
      const answer = (/** @type {boolean} */ allow) =>
        order("admit", { player_id: guest.player_id, allow });
      return html`<div class="knock" key=${guest.player_id}>
        <p>${fill(knocks, nameInWords(guest, details.people))}</p>
        <button class="button primary" onClick=${() => answer(true)}>${letIn}</button>
        <button class="button" onClick=${() => answer(false)}>${decline}</button>
      </div>`;
    })}
  </div>`;
}

/** @param {Props} props */
export function People(props) {
  const { people, total } = props.details;
  const [chosen, setChosen] = useState("");
  const said = ownerWords();
  const guests = people.filter(({ knocking, bot, present }) => !knocking && (present || !bot));
  return html`<section class="people">
    <div class="columns" aria-hidden="true">
      <span>${fill(said.hereCount, guests.filter(({ present }) => present).length)}</span>
      <span>${said.chips}</span><span>${said.net}</span>
    </div>
    <ul>
      ${guests.map((guest) => {
        const isOpen = chosen === guest.player_id;
        const own = {
          ...props,
          guest,
          name: nameInWords(guest, people),
          done: () => setChosen(""),
        };
        return html`<li key=${guest.player_id} class=${isOpen ? "open" : ""}>
          <button class="columns" aria-expanded=${isOpen} onClick=${() => setChosen(isOpen ? "" : guest.player_id)}>
            <${Summary} ...${own} />
          </button>
          ${isOpen && html`<div class="guest-actions"><${guest.banned ? Readmit : Actions} ...${own} /></div>`}
        </li>`;
      })}
    </ul>
    ${total > people.length && html`<p class="aside">${fill(said.someOf, people.length, total)}</p>`}
  </section>`;
}

/** @param {GuestProps} props */
function MakeDealer({ session, guest: { player_id, bot }, order }) {
  const dealer = session.dealerId;
  if (!dealer || dealer === player_id || bot) return null;
  const pass = async () =>
    (await order("update_table", { dealer_id: player_id })) && session.open(null);
  return html`<button class="button" onClick=${pass}>${ownerWords().makeDealer}</button>`;
}

/** @param {GuestProps} props */
function Summary({ session, details, guest }) {
  const said = ownerWords();
  const notes = [
    guest.player_id === details.owner && words.host,
    guest.player_id === session.dealerId && said.dealer,
    guest.banned ? said.removed : !guest.present && said.away,
    guest.rebuys > 0 && fill(said.rebuys, guest.rebuys),
  ];
  return html`<span class="guest ${guest.present && !guest.banned ? "here" : ""}">
      <${Name} person=${guest} among=${details.people} /><span class="aside">${notes.filter(Boolean).join(" · ")}</span>
    </span>
    <span>${guest.chips === null ? "–" : dollars(guest.chips)}</span>
    <span class=${trend(guest.net)}>${signed(guest.net)}</span>
    <${Icon} name="open" />`;
}

/** @param {GuestProps} props */
function Readmit({ guest: { player_id }, order, done }) {
  const admit = async () => (await order("admit", { player_id })) && done();
  return html`<button class="button" onClick=${admit}>${ownerWords().letBackIn}</button>`;
}

/** @param {GuestProps} props */
function Actions(props) {
  const { details, guest } = props;
  const [step, setStep] = useState(/** @type {"remove" | "hand_over" | null} */ (null));
  const { remove, handOver } = ownerWords();
  if (step)
    return html`<${step === "remove" ? Remove : HandOver} ...${props} back=${() => setStep(null)} />`;
  return html`<${Grant} ...${props} />
    <${MakeDealer} ...${props} />
    ${
      guest.player_id !== details.owner &&
      html`<div class="choices">
        ${!guest.bot && html`<button class="button" onClick=${() => setStep("hand_over")}>${handOver}</button>`}
        <button class="button down" onClick=${() => setStep("remove")}>${remove}</button>
      </div>`
    }`;
}

/** @param {GuestProps} props */
function Grant({ details, guest: { player_id }, order }) {
  const [cents, setCents] = useState(details.settings.starting_balance);
  const { amount, give, takeBack } = ownerWords();
  /** @param {number} sign */
  const move = (sign) => (/** @type {Event & { currentTarget: HTMLButtonElement }} */ click) => {
    click.preventDefault();
    const secondOfDouble = /** @type {UIEvent} */ (/** @type {Event} */ (click)).detail > 1;
    if (!secondOfDouble && click.currentTarget.form?.reportValidity())
      order("grant", { player_id, amount: sign * cents });
  };
  return html`<form class="grant">
    <${Amount} label=${amount} cents=${cents} least=${1} step=${1} onChange=${setCents} />
    <button class="button primary" onClick=${move(1)}>${give}</button>
    <button class="button" onClick=${move(-1)}>${takeBack}</button>
  </form>`;
}

/** The invite changes first, or the player could be back under a new name before it did.
 * @param {GuestProps & { back: () => void }} props */
function Remove({ guest: { player_id }, name, order, done, back }) {
  const [newInvite, setNewInvite] = useState(true);
  const said = ownerWords();
  async function remove() {
    if (newInvite && !(await order("update_table", { new_invite: true }))) return;
    if (await order("ban", { player_id })) done();
  }
  return html`<${Confirm} question=${fill(said.removeQuestion, name)} action=${said.remove} onYes=${remove} onNo=${back}>
    <${Switch} label=${said.alsoNewInvite} hint=${said.alsoNewInviteHint} on=${newInvite} onChange=${setNewInvite} />
  <//>`;
}

/** @param {GuestProps & { back: () => void }} props */
function HandOver({ session, guest, name, order, back }) {
  const { handOver, handOverQuestion } = ownerWords();
  const hand = async () =>
    (await order("update_table", { owner: guest.player_id })) && session.open(null);
  return html`<${Confirm} question=${fill(handOverQuestion, name)} action=${handOver} onYes=${hand} onNo=${back} />`;
}

/** @param {Props} props */
export function Bots({ details, order }) {
  const said = ownerWords();
  /** @param {number} bots @param {string} label @param {string} sign */
  const step = (bots, label, sign) =>
    html`<button class="button" aria-label=${label} disabled=${bots < 0 || bots > MAX_BOTS} onClick=${() => order("update_table", { bots })}>${sign}</button>`;
  return html`<section>
    <${Row} label=${said.bots} hint=${said.botsHint}>
      <div class="stepper">
        ${step(details.bots - 1, said.fewerBots, "−")}<output>${details.bots}</output>${step(details.bots + 1, said.moreBots, "+")}
      </div>
    <//>
  </section>`;
}
