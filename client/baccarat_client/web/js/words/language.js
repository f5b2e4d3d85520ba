// The language in use: the one chosen here before, or else the browser's.

import { recall, remember } from "../memory.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

const preferred = recall("language") ?? navigator.languages.find((tag) => /^(en|zh)/.test(tag));

export let words = preferred?.startsWith("zh") ? zh : en;
document.documentElement.lang = words.tag;

let changed = () => {};

/** @param {() => void} listener */
export function onLanguageChange(listener) {
  changed = listener;
}

export const otherLanguage = () => (words === en ? zh : en);

export function switchLanguage() {
  words = otherLanguage();
  document.documentElement.lang = words.tag;
  remember("language", words.tag);
  changed();
}

/** Put values in place of a phrase's {0}, {1}… @param {string} phrase @param {...unknown} values */
export const fill = (phrase, ...values) =>
  phrase.replace(/\{(\d)\}/g, (_, index) => String(values[index]));

/** The phrase for a key that the server chose, which may be newer than this page.
 * @param {Record<string, string>} phrases @param {string} key */
export const lookUp = (phrases, key, otherwise = key) => phrases[key] ?? otherwise;
