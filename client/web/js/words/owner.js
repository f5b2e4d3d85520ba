// The words of the form that starts a table and of the owner's panel, which load with them.

import { fill, inBothLanguages, lookUp } from "./language.js";
import { en } from "./owner-en.js";
import { zh } from "./owner-zh.js";
import { refusalInWords } from "./phrases.js";

export const ownerWords = inBothLanguages(en, zh);

/** @param {Wire.Refusal} refusal of an owner's request */
export function orderProblem(refusal) {
  const { refusals } = ownerWords();
  const phrase = lookUp(refusals, refusal.reason ?? "", lookUp(refusals, refusal.code, ""));
  return phrase ? fill(phrase, refusal.message) : refusalInWords(refusal);
}
