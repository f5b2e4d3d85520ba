// The languages, and which to start in: the one chosen here before, or else the browser's.

import { recall } from "../memory.js";

export const ENGLISH = { file: "en", tag: "en", languageName: "English", languageMark: "EN" };
export const CHINESE = { file: "zh", tag: "zh-Hans", languageName: "简体中文", languageMark: "中" };

export function preferredLanguage() {
  const preferred = recall("language") ?? navigator.languages.find((tag) => /^(en|zh)/.test(tag));
  return preferred?.startsWith("zh") ? CHINESE : ENGLISH;
}
