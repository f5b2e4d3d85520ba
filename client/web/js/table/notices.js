// What the table page says to its player. Each line is worked out afresh from the state on every
// drawing, so none outlives what it says.

import { html, useState } from "../../vendor/preact.js";
import { Icon } from "../parts/icon.js";
import { announcementInWords } from "../words/announcements.js";
import { dollars, profit, signed, sum, trend } from "../words/figures.js";
import { fill, lookUp, words } from "../words/language.js";
import {
  correctionNews,
  refusalInWords,
  sentences,
  settlementInWords,
  spotName,
  stakesInWords,
  tableNews,
} from "../words/phrases.js";
import { Fitted } from "./fitted.js";
import { everyone } from "./players.js";

/** @typedef {{ session: import("./session.js").Session, view: Wire.Snapshot }} Props */

/** The line under the dealer's call: the answer to the player's latest act, or their winnings.
 * @param {Props} props */
export function Feedback({ session: { refusal, gestures, seat, connection }, view }) {
  const hint = gestures.lifted && fill(words.moving, spotName(gestures.lifted));
  const answer = hint || (refusal && refusalInWords(refusal, view.rules));
  const status = connection.isSilent
    ? html`<b class="no-answer">${words.noAnswer}</b>`
    : seat.settled
      ? receipt(seat.settled, view)
      : view.squeezes && view.phase === "betting" && words.squeezeHint;
  return html`<div class="feedback">
    <div role="alert">${answer && html`<p class="notice ${hint ? "" : "refusal"}">${answer}</p>`}</div>
    <p class="receipt" role="status">${!answer && status}</p>
  </div>`;
}

/** @param {Wire.Settled} settled @param {Wire.Snapshot} view */
function receipt(settled, { round, phase }) {
  const text = settlementInWords(settled);
  if (settled.round === round)
    return html`<span class="fresh ${trend(profit(settled))}">${text}</span>`;
  return phase !== "dealing" && html`<span>${fill(words.lastRound, text)}</span>`;
}

/** What happened without the player. It lies over the roads, clear of the cards and the spots.
 * @param {Props & { children: unknown }} props */
export function News({ session, view, children }) {
  const { feed, seat, identity } = session;
  const { grant } = seat;
  // A grant to this player has a line of its own, which stays longer.
  const announced = feed.lately.announcements.filter(
    ({ what, player_id }) => what !== "grant" || player_id !== identity.player?.player_id,
  );
  const lines = [
    // The most urgent come first, since a phone may have room for only one.
    ...(session.isDealer ? [] : correctionNews(view)).map((text) => [text, text]),
    ...announced.reverse().map((news) => [news, announcementInWords(news, everyone(session))]),
    ...tableNews(feed).map((text) => [text, text]),
    ["absence", absenceInWords(seat)],
    ["link", identity.player && identity.dismissal && lookUp(words.dismissals, identity.dismissal)],
    [
      grant,
      grant?.amount &&
        fill(grant.amount > 0 ? words.granted : words.tookBack, dollars(Math.abs(grant.amount))),
    ],
  ];
  return html`<${Fitted}>
    ${children}
    ${lines.map(([key, text]) => (text ? html`<${Dismissible} key=${key} text=${text} />` : null))}
  <//>`;
}

/** @param {import("./seat.js").Seat} seat */
function absenceInWords({ absence, accepted }) {
  if (!absence) return "";
  const news = sentences(
    absence.changeLost && words.changeLost,
    ...absence.missed.map((settled) =>
      fill(words.whileAway, settled.round, settlementInWords(settled)),
    ),
    absence.otherChange && fill(words.balanceMoved, signed(absence.otherChange)),
    sum(accepted) > 0 && fill(words.betsStand, stakesInWords(accepted)),
  );
  return news && sentences(words.backAgain, news);
}

/** @param {{ text: string }} props */
function Dismissible({ text }) {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  return html`<button class="notice" title=${words.close} onClick=${() => setDismissed(true)}>
    ${text}<${Icon} name="close" />
  </button>`;
}
