// The words of the lists of tables, which a table loads only with its drawer.

import { inBothLanguages } from "./language.js";

const en = {
  search: "Search tables",
  filters: "Show only",
  all: "All",
  anyGood: "Good roads",
  dragon: "Dragon",
  noMatch: "No table matches just now.",
  showAll: "Show all tables",
  noOthers: "There are no other public tables.",
  playAt: "Play at {0}",
  alert: "Alert me when one turns good",
  turnedGood: "Good road",
  sideBySide: "Side by side",
  playBeside: "Play {0} side by side",
  addTable: "Add a table",
  chooseTables: "Choose up to four tables, and bet at all of them at once.",
};

/** @type {typeof en} */
const zh = {
  search: "搜索牌桌",
  filters: "筛选",
  all: "全部",
  anyGood: "好路",
  dragon: "长龙",
  noMatch: "暂时没有符合条件的牌桌。",
  showAll: "显示全部牌桌",
  noOthers: "没有其他公开牌桌。",
  playAt: "入座 {0}",
  alert: "出现好路时提醒我",
  turnedGood: "好路提醒",
  sideBySide: "多台下注",
  playBeside: "将 {0} 加入多台下注",
  addTable: "添加牌桌",
  chooseTables: "最多选择四张牌桌，同时下注。",
};

export const lobbyWords = inBothLanguages(en, zh);
