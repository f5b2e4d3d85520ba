// The squeeze's words, which load with it.

import { inBothLanguages } from "../words/language.js";

const en = {
  title: "The squeeze",
  yours: "Your squeeze",
  theirs: "{0} is squeezing",
  table: "The dealer turns the card",
  cards: ["{0}'s first card", "{0}'s second card", "{0}'s third card"],
  how: "Peel it from any edge",
  turn: "Turn it over",
  faceDown: "Face down",
};

/** @type {typeof en} */
const zh = {
  title: "咪牌",
  yours: "请你咪牌",
  theirs: "{0} 正在咪牌",
  table: "荷官开牌",
  cards: ["{0}第一张", "{0}第二张", "{0}第三张"],
  how: "从任意一边慢慢掀起",
  turn: "开牌",
  faceDown: "未开的牌",
};

export const squeezeWords = inBothLanguages(en, zh);
