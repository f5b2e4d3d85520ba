// The table that this page's address names, its invite, and links that carry the invite along.

import { recall, remember } from "./memory.js";

const [, , table = "", round = ""] = location.pathname.split("/");
const inviteKey = `invite.${table}`;

export const inviteInAddress = new URLSearchParams(location.search).get("invite");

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

export const roundInAddress = Number(round);

/** @param {"table" | "board" | "history" | "round" | "join"} page */
export function linkTo(page, { table = place.table, round = 0, query = {} } = {}) {
  const search = `${new URLSearchParams(place.invite ? { ...query, invite: place.invite } : query)}`;
  return `/${page}/${encodeURIComponent(table)}${round ? `/${round}` : ""}${search && `?${search}`}`;
}
