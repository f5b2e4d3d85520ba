// The lists that this tab came through to reach a record, and the place that it left in each.

import { useLayoutEffect } from "../../vendor/preact.js";
import { recall, remember } from "../memory.js";
import { linkTo, place } from "../place.js";
import { words } from "../words/language.js";

/**
 * `link` is the id of the link that was followed, `top` its height on the screen, and `oldest` the
 * number of the last item that its list had loaded.
 * @typedef {{ url: string, list: string, link: string, top: number, oldest: number }} Bookmark
 */

const KEY = `bookmarks.${place.table}`;
const here = () => location.pathname + location.search;
/** @param {Bookmark[]} kept */
const save = (kept) => remember(KEY, JSON.stringify(kept), "sessionStorage");

/** Those that lead to this page, the nearest last. @type {Bookmark[]} */
let bookmarks = [];
/** This page's own, until its list has gone back to it. @type {Bookmark | undefined} */
let unfinished;

function arrive() {
  /** @type {Bookmark[]} */
  const saved = JSON.parse(recall(KEY, "sessionStorage") ?? "[]");
  const own = saved.findIndex(({ url }) => url === here());
  const isRecord = /^\/round\/|[?&]shoe=/.test(here());
  bookmarks = own >= 0 ? saved.slice(0, own) : isRecord ? saved : [];
  save(bookmarks);
  return saved[own];
}
unfinished = arrive();
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
/** Whether the browser's Back has led here from a link in one of this page's lists. */
export const cameBackToList = Boolean(unfinished) && navigation?.type === "back_forward";
// A page that the browser kept whole is still at its place.
addEventListener("pageshow", ({ persisted }) => persisted && arrive());

/** The address and the label of the top bar's back arrow.
 * @param {"table" | "history"} otherwise @returns {[string, string]} */
export function wayBack(otherwise) {
  const url = bookmarks[bookmarks.length - 1]?.url ?? linkTo(otherwise);
  return [url, url.startsWith("/table/") ? words.backToTable : words.backToHistory];
}

/**
 * Load a list as far as its bookmark, and scroll there. Returns the click handler of its links.
 * @param {string} list
 * @param {{ oldest?: number, more: boolean, loadOlder: () => void }} loaded
 */
export function useBookmark(list, { oldest, more, loadOlder }) {
  useLayoutEffect(() => {
    if (unfinished?.list !== list || oldest === undefined) return;
    if (more && oldest > unfinished.oldest) return void loadOlder();
    const link = document.getElementById(unfinished.link);
    const scroller = link?.closest(".dialog-body") ?? window;
    link?.focus({ preventScroll: true });
    scroller.scrollBy(0, link ? link.getBoundingClientRect().top - unfinished.top : 0);
    unfinished = undefined;
  }, [oldest]);

  return (/** @type {{ currentTarget: Element }} */ { currentTarget: link }) => {
    const { top } = link.getBoundingClientRect();
    save([...bookmarks, { url: here(), list, link: link.id, top, oldest: oldest ?? 0 }]);
  };
}
