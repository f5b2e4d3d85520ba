// What the host has just done to the table, in a sentence.

import { nameInWords } from "../parts/names.js";
import { dollars } from "./figures.js";
import { fill, lookUp, words } from "./language.js";

/** @param {import("../wire/lately.js").Announced} news @param {import("../parts/names.js").Named[]} among */
export function announcementInWords({ what, title, player_id = "", name = "", amount = 0 }, among) {
  const phrases = words.announcements;
  const phrase = lookUp(
    phrases,
    what === "grant" && amount < 0 ? "take_back" : what,
    phrases.other,
  );
  const subject =
    what === "title" ? `\u2068${title}\u2069` : nameInWords({ player_id, name }, among);
  return fill(phrase, subject, what === "bots" ? amount : dollars(Math.abs(amount)));
}
