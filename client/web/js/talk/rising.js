// Reactions, each rising from its sender's seat.

import { html } from "../../vendor/preact.js";
import { Name } from "../parts/names.js";
import { EMOTES } from "./words.js";

/** @typedef {{ key: number, until: number, emote: string, person?: Wire.Reaction, count?: number,
 *   left: number, top: number, sway: number }} Riser */

const RISE_MS = 2800;

let made = 0;

/** Someone with no seat on this screen has a place of their own along its foot.
 * @param {string} playerId @param {string} [me] */
function seatOf(playerId, me) {
  const selector = playerId === me ? ".plate .name" : `[data-player="${CSS.escape(playerId)}"]`;
  const seats = Array.from(document.querySelectorAll(selector), (one) =>
    one.getBoundingClientRect(),
  );
  const seat = seats.find(({ width }) => width);
  if (!seat) return alongFoot(Number.parseInt(playerId.slice(0, 4), 16) / 0xffff);
  return {
    left: Math.min(innerWidth - 40, Math.max(40, seat.left + seat.width / 2)),
    top: seat.top,
  };
}

/** @param {number} share */
const alongFoot = (share) => ({ left: innerWidth * (0.1 + 0.8 * share), top: innerHeight * 0.92 });

/** @param {Wire.Talk} talk @param {string[]} muted @param {string} [me] @returns {Riser[]} */
export function risersOf({ reactions = [], crowd = {} }, muted, me) {
  const named = reactions
    .filter(({ player_id }) => !muted.includes(player_id))
    .map((person) => ({ person, emote: person.emote, ...seatOf(person.player_id, me) }));
  const counted = Object.entries(crowd).map(([emote, count]) => ({
    emote,
    count,
    ...alongFoot(Math.random()),
  }));
  const until = performance.now() + RISE_MS;
  return [...named, ...counted]
    .filter(({ emote }) => emote in EMOTES)
    .map((one) => ({ ...one, key: made++, until, sway: Math.random() * 2 - 1 }));
}

/** @param {{ risers: Riser[], among: import("../parts/names.js").Named[] }} props */
export const Rising = ({ risers, among }) =>
  html`<div class="rising" aria-hidden="true">
    ${risers.map(
      ({ key, emote, person, count, left, top, sway }) =>
        html`<div key=${key} data-emote=${emote} style=${{ left: `${left}px`, top: `${top}px`, "--sway": sway }}>
          <span class="emote">${EMOTES[emote]}</span>
          <span class="from">${person ? html`<${Name} person=${person} among=${among} />` : `×${count}`}</span>
        </div>`,
    )}
  </div>`;
