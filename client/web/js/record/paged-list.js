// A numbered list, newest first, that grows at the top by itself and at the bottom when asked.

import { html, useEffect, useRef, useState } from "../../vendor/preact.js";
import { words } from "../words/language.js";

// A page left open for days keeps this many items, unless it was asked for more.
const MOST_KEPT = 500;
// A list that has fallen further behind than this starts again from the newest.
const MOST_PAGES_TO_CATCH_UP = 10;

/**
 * @template Item
 * @typedef {{ items: (Item & { number: number })[], more: boolean }} Page
 */
/**
 * Reads the items below a number, or the newest. `few` asks for a short page. Null is a failure.
 * @template Item
 * @typedef {(below: number | undefined, few: boolean) => Promise<Page<Item> | null>} Reader
 */

/** @param {Page<unknown> | null} page */
const oldestOf = (page) => page?.items[page.items.length - 1]?.number;

/** @template Item @param {Reader<Item>} read @param {Page<Item> | null} known */
async function withOlder(read, known) {
  const page = await read(oldestOf(known), false);
  return page && { items: [...(known?.items ?? []), ...page.items], more: page.more };
}

/** What is read replaces what was known from its oldest item on, as a restore undoes rounds.
 * @template Item @param {Reader<Item>} read @param {Page<Item> | null} known */
async function withNewer(read, known) {
  if (!known?.items.length) return read(undefined, false);
  let page = await read(undefined, true);
  for (let pages = 0; page?.more && pages < MOST_PAGES_TO_CATCH_UP; pages++) {
    const oldest = oldestOf(page) ?? 0;
    if (oldest <= known.items[0].number) {
      const items = [...page.items, ...known.items.filter(({ number }) => number < oldest)];
      const kept = items.slice(0, Math.max(MOST_KEPT, known.items.length));
      return { items: kept, more: known.more || kept.length < items.length };
    }
    page = await withOlder(read, page);
  }
  return page;
}

/**
 * The newest items are read again whenever one of `causes` changes, and every `pollMs` if given.
 * @template Item @param {Reader<Item>} read @param {unknown[]} causes
 */
export function usePagedList(read, causes, pollMs = 0) {
  const [page, setPage] = useState(/** @type {Page<Item> | null} */ (null));
  const loads = useRef({ latest: page, queue: Promise.resolve(), waiting: 0 }).current;

  /** Loads take turns, so that each builds on the one before. @param {typeof withOlder<Item>} load */
  function enqueue(load) {
    loads.waiting += 1;
    loads.queue = loads.queue.then(async () => {
      loads.latest = (await load(read, loads.latest)) ?? loads.latest;
      loads.waiting -= 1;
      setPage(loads.latest);
    });
  }

  useEffect(() => {
    enqueue(withNewer);
    if (!pollMs) return;
    const poll = setInterval(() => document.hidden || loads.waiting || enqueue(withNewer), pollMs);
    return () => clearInterval(poll);
  }, causes);

  return {
    items: page?.items,
    more: page?.more ?? false,
    oldest: oldestOf(page),
    loadOlder: () => enqueue(withOlder),
  };
}

/** What follows a list: a word while it loads or is empty, or the way to its older items.
 * @param {{ list: ReturnType<typeof usePagedList>, empty: string }} props */
export function ListEnd({ list: { items, more, loadOlder }, empty }) {
  if (!items?.length) return html`<p class="aside">${items ? empty : words.connecting}</p>`;
  return more && html`<button class="button" onClick=${loadOlder}>${words.older}</button>`;
}
