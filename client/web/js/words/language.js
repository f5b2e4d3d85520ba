// The language in use. Only its words are loaded.

import { remember } from "../memory.js";
import { reloadIfOutdated } from "../upgrade.js";
import { CHINESE, ENGLISH, preferredLanguage } from "./languages.js";

const RETRY_MS = 3000;

/** Unset until they have arrived, which `mount` waits for. @type {typeof import("./en.js").en} */
export let words;

let changed = () => {};
let failures = 0;

speak(preferredLanguage());

/** @param {typeof ENGLISH} language */
async function speak(language) {
  const { file } = language;
  try {
    // A browser does not try a failed import again at the same address.
    words = (await import(WORD_FILES[file] + (failures ? `?${failures}` : "")))[file];
  } catch {
    failures += 1;
    reloadIfOutdated();
    setTimeout(() => speak(language), RETRY_MS);
    return;
  }
  document.documentElement.lang = words.tag;
  changed();
}

/** @param {() => void} listener */
export function onLanguageChange(listener) {
  changed = listener;
}

export const otherLanguage = () => (words.tag === ENGLISH.tag ? CHINESE : ENGLISH);

export function switchLanguage() {
  remember("language", otherLanguage().tag);
  speak(otherLanguage());
}

/** Put values in place of a phrase's {0}, {1}… @param {string} phrase @param {...unknown} values */
export const fill = (phrase, ...values) =>
  phrase.replace(/\{(\d)\}/g, (_, index) => String(values[index]));

/** The phrase for a key that the server chose, which may be newer than this page.
 * @param {Record<string, string>} phrases @param {string} key */
export const lookUp = (phrases, key, otherwise = key) => phrases[key] ?? otherwise;

/** For a part whose words load with it: a function that gives those of the language in use.
 * @template Words @param {Words} en @param {Words} zh */
export const inBothLanguages = (en, zh) => () => (words.tag === ENGLISH.tag ? en : zh);
