// The table that this page's address names, its invite, and links that carry the invite along.

import { recall, remember } from "./memory.js";

const [, , table = "", round = ""] = location.pathname.split("/");

export const inviteInAddress = new URLSearchParams(location.search).get("invite");

/** What a TV code left in this browser. It outlasts a change of invite, so no link carries it. */
const pass = inviteInAddress ? null : recall(`pass.${table}`);
export const hasTvPass = Boolean(pass);
const inviteKey = `${pass ? "pass" : "invite"}.${table}`;

export const place = {
  table: decodeURIComponent(table),
  invite: inviteInAddress ?? recall(inviteKey),
};

/** Remember an invite that worked, and forget one that no longer does.
 * @param {{ type: string, code?: string }} reply to a request that carried it */
export function noteInviteReply({ type, code }) {
  if (type !== "error") remember(inviteKey, place.invite);
  else if (code === "bad_invite" && recall(inviteKey) === place.invite) remember(inviteKey, null);
}

/** Take an outdated invite out of this browser's memory and its address bar. */
export function dropInvite() {
  if (pass) return;
  place.invite = null;
  remember(inviteKey, null);
  history.replaceState(null, "", location.pathname);
}

/** Returns the scoreboard's address, which has the pass only where storage is blocked.
 * @param {Wire.TvPass} opened */
export function keepPass({ table, invite }) {
  remember(`pass.${table}`, invite);
  return linkTo("board", { table, invite: recall(`pass.${table}`) ? null : invite });
}

/** Whether this page is one of several tables side by side. */
export const isFramed = window.parent !== window;

export const roundInAddress = Number(round);

/** This table's invite must not go along to another. @param {string} table */
const inviteFor = (table) => (table === place.table && !pass ? place.invite : null);

/** @param {"table" | "board" | "history" | "round" | "contest" | "join"} page */
export function linkTo(
  page,
  { table = place.table, round = 0, query = {}, invite = inviteFor(table) } = {},
) {
  const search = `${new URLSearchParams(invite ? { ...query, invite } : query)}`;
  return `/${page}/${encodeURIComponent(table)}${round ? `/${round}` : ""}${search && `?${search}`}`;
}
