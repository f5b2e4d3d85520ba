// The dialogs that open over the table.

import { html, useState } from "../../vendor/preact.js";
import { Dialog, onAnswer } from "../parts/dialog.js";
import { LanguageButton } from "../parts/frame.js";
import { LiveOdds } from "../parts/odds.js";
import { OnDemand, withStyles } from "../parts/on-demand.js";
import { Dismissal, PlayerMenu, SwitchPlayer } from "../parts/player.js";
import { HandPin, VerifiedMark } from "../parts/verdict.js";
import { linkTo } from "../place.js";
import { isReal } from "../wire/hand.js";
import { words } from "../words/language.js";
import { cutExplained, nameProblem, shoeName } from "../words/phrases.js";
import { PlayerLists } from "./players.js";
import { MoreTools } from "./tools.js";

/** @typedef {{ session: import("./session.js").Session, view: Wire.Snapshot }} Props */

const loadRulesCard = async () =>
  (await withStyles("record", import("../parts/rules-card.js"))).RulesCard;
const loadHandList = async () =>
  (await withStyles("record", import("../record/hand-list.js"))).HandList;
const loadJoinCode = async () => (await import("../parts/join-code.js")).JoinCode;

/** @param {Props} props */
export function Panels({ session, view }) {
  const { panel, identity } = session;
  const close = () => session.open(null);
  if (identity.otherPlayer) return html`<${SwitchPlayer} identity=${identity} onSwitch=${close} />`;
  if (!panel || panel === "owner" || panel === "roads" || panel === "tables") return null;
  if (panel === "menu") {
    return html`<${PlayerMenu} identity=${identity} connection=${session.connection} here=${{ table: view.table, title: view.title }}
      lastSettled=${session.seat.settled?.round} onClose=${close} />`;
  }
  const [title, Body] = {
    name: [words.takeSeat, NameForm],
    rules: [words.rules, HowToPlay],
    history: [words.history, RecentHands],
    players: [words.players, PlayerLists],
    invite: [words.invite, Invitation],
    more: [words.more, MoreTools],
    fairness: [words.fairness, Fairness],
  }[panel];
  return html`<${Dialog} key=${panel} title=${title} narrow=${["name", "invite", "more"].includes(panel)} onClose=${close}>
    <${Body} session=${session} view=${view} />
  <//>`;
}

/** @param {Props} props */
function NameForm({ session, view }) {
  const [refusal, setRefusal] = useState(/** @type {Wire.Refusal | null} */ (null));
  const [asking, setAsking] = useState(false);
  /** @param {string} name */
  async function sit(name) {
    setAsking(true);
    setRefusal(await session.sit(name));
    setAsking(false);
  }
  return html`<form onSubmit=${onAnswer(sit)}>
    <${Dismissal} identity=${session.identity} />
    ${view.rules.on_tie === "lose" && html`<p class="warning">${words.tiesLose}</p>`}
    <label>${words.yourName}<input name="answer" required autofocus autocomplete="nickname" dir="auto" /></label>
    ${refusal && html`<p class="problem" role="alert">${nameProblem(refusal)}</p>`}
    <p class="aside">${words.nameHint}</p>
    <div class="choices">
      <button class="button primary" disabled=${asking}>${words.play}</button>
      <button class="button" type="button" onClick=${() => session.open(null)}>${words.justWatch}</button>
    </div>
  </form><${LanguageButton} />`;
}

/** @param {Props} props */
function HowToPlay({ session: { feed }, view }) {
  return html`<p>${words.aim}</p>
    ${view.squeezes && html`<p>${words.squeezeRule}</p>`}
    <${OnDemand} load=${loadRulesCard} online=${feed.live} shoe=${view} odds=${feed.odds?.fresh} />
    <${LiveOdds} odds=${feed.odds} />
    <section>
      <h2>${words.howToBet}</h2>
      <p>${words.gestures}</p>
      <dl class="keys">
        ${Object.entries(words.keys).map(
          ([keys, effect]) =>
            html`<dt>${keys.split(" ").map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${effect}</dd>`,
        )}
      </dl>
    </section>`;
}

/** It starts from the last result shown, so it cannot run ahead of the cards. @param {Props} props */
function RecentHands({ session, view }) {
  const { connection, identity } = session;
  return html`<a class="button" href=${linkTo("history")}>${words.allHistory}</a>
    ${
      view.result
        ? html`<${OnDemand} load=${loadHandList} online=${connection.live} connection=${connection} from=${view.result.round} own=${!!identity.player} />`
        : html`<p class="aside">${words.noHands}</p>`
    }`;
}

/** @param {Props} props */
function Invitation({ session: { connection, feed } }) {
  /** @param {string | null} invite */
  const scoreboard = (invite) =>
    html`<a class="button" href=${linkTo("board", { invite })}>${words.scoreboard}</a>`;
  return html`<${OnDemand} load=${loadJoinCode} online=${feed.live} connection=${connection} feed=${feed}>${scoreboard}<//>`;
}

/** @param {Props} props */
function Fairness({
  session: {
    feed: { check },
  },
  view,
}) {
  if (isReal(view.rules))
    return html`<${VerifiedMark} mark=${check.mark} /><p>${words.enteredNote}</p>`;
  return html`<${VerifiedMark} mark=${check.mark} />
    <p>${words.fairnessBody}</p>
    <p>${cutExplained(view)}</p>
    <dl class="hashes">
      <dt>${words.handsVerified}</dt><dd>${check.verified}</dd>
      <dt>${words.commitment} · ${shoeName(view)}</dt><dd>${view.commitment}</dd>
    </dl>
    <${HandPin} pin=${check.pin} />
    <p class="aside">${words.fairnessLimit}</p>`;
}
