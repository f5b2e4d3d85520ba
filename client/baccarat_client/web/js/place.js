// The table that this page's address names, and links that carry its invite along.

const [, , table = "", round = ""] = location.pathname.split("/");

export const place = {
  table: decodeURIComponent(table),
  invite: new URLSearchParams(location.search).get("invite"),
};

export const roundInAddress = Number(round);

/** @param {"table" | "board" | "history" | "round" | "join"} page */
export function linkTo(page, { table = place.table, round = 0, query = {} } = {}) {
  const search = `${new URLSearchParams(place.invite ? { ...query, invite: place.invite } : query)}`;
  return `/${page}/${encodeURIComponent(table)}${round ? `/${round}` : ""}${search && `?${search}`}`;
}
