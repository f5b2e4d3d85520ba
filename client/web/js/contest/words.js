// The words of contests, which load with them.

import { fill, inBothLanguages, words } from "../words/language.js";

const en = {
  contest: "Contest",
  handsLeft: "{0} hands left",
  lastHand: "Last hand",
  lastHands: "Last {0} hands",
  hidden: "Stakes hidden",
  hiddenNext: "Hidden stakes next",
  ofField: "of {0}",
  tied: "Tied {0}",
  behind: "{0} behind {1}",
  ahead: "{0} ahead of {1}",
  nextPlace: "the next",
  level: "Everyone is level",
  watching: "You are watching",
  leader: "{0} leads with {1}",
  sharedLead: "The lead is shared, at {0}",
  leaderboard: "Leaderboard",
  entrants: "Entrants: {0}",
  up: "up {0}",
  down: "down {0}",
  wins: "{0} wins",
  shareWin: "{0} share the win",
  many: "{0} players",
  noWinner: "No winner",
  outcomes: {
    finished: "Final result, after hand {0}",
    ended_early: "Ended early, after {0} of {1} hands",
    abandoned: "Abandoned after {0} of {1} hands",
    running: "In play: {0} of {1} hands so far",
  },
  outcomesInBrief: { finished: "Final result", ended_early: "Ended early", abandoned: "Abandoned" },
  fullResult: "Full result",
  playAgain: "Play again",
  ordinaryPlay: "Ordinary play",
  terms: "{0} each · Hands: {1} · Hidden hands: {2}",
  chipsByHand: "Chips by hand",
  plotInWords: "The entrants' chips after each hand. The CSV has the figures.",
  leadersOnly: "The first {0}",
  start: "Start",
  hand: "Hand {0}",
  hands: "Hands",
  place: "Place",
  name: "Name",
  chips: "Chips",
  net: "Net",
  id: "Id",
  you: "You",
  showMore: "Show more",
  csv: "Download CSV",
  previous: "Previous contest",
  about:
    "Everyone seated gets the same chips, with no rebuys. The most chips after the last hand wins. A round that is open now is void, and present chips are put aside for good.",
  chipsEach: "Chips each",
  hiddenHands: "Hidden hands",
  hiddenHint:
    "In those last hands nobody sees another's stakes until betting closes, so the leader cannot copy.",
  startContest: "Start the contest",
  aboutToStart: "The contest starts with the next round.",
  callOff: "Call it off",
  notEntered: "Watching",
  letIn: "Let in",
  letInHint: "With {0}",
  endNow: "End now",
  end: "End",
  endHint: "The standings as they are become the result.",
  endQuestion: "End the contest now? Whoever leads wins.",
  abandon: "Abandon",
  abandonHint: "Stop, with no winner.",
  abandonQuestion: "Abandon the contest? Nobody wins.",
};

/** @type {typeof en} */
const zh = {
  contest: "比赛",
  handsLeft: "还剩 {0} 局",
  lastHand: "最后一局",
  lastHands: "最后 {0} 局",
  hidden: "暗注",
  hiddenNext: "下局起暗注",
  ofField: "共 {0} 人",
  tied: "并列{0}",
  behind: "落后{1} {0}",
  ahead: "领先{1} {0}",
  nextPlace: "上一名",
  level: "所有人筹码相同",
  watching: "你正在观战",
  leader: "{0} 以 {1} 领先",
  sharedLead: "并列第一，各有 {0}",
  leaderboard: "比赛排名",
  entrants: "{0} 人参赛",
  up: "上升 {0} 名",
  down: "下降 {0} 名",
  wins: "{0} 获胜",
  shareWin: "{0} 并列第一",
  many: "{0} 位玩家",
  noWinner: "不设胜者",
  outcomes: {
    finished: "最终结果，共 {0} 局",
    ended_early: "提前结束，{1} 局中已赛 {0} 局",
    abandoned: "比赛已取消，{1} 局中已赛 {0} 局",
    running: "进行中，{1} 局中已赛 {0} 局",
  },
  outcomesInBrief: { finished: "最终结果", ended_early: "提前结束", abandoned: "已取消" },
  fullResult: "完整结果",
  playAgain: "再赛一场",
  ordinaryPlay: "恢复普通牌局",
  terms: "起始筹码 {0} · 共 {1} 局 · 最后 {2} 局暗注",
  chipsByHand: "每局筹码走势",
  plotInWords: "各参赛者每局之后的筹码，具体数字见 CSV。",
  leadersOnly: "前 {0} 位",
  start: "开始",
  hand: "第 {0} 局",
  hands: "局数",
  place: "名次",
  name: "名字",
  chips: "筹码",
  net: "输赢",
  id: "编号",
  you: "你",
  showMore: "显示更多",
  csv: "下载 CSV",
  previous: "上一场比赛",
  about:
    "在座玩家获得相同筹码，不能补码，最后一局结束时筹码最多者获胜。正在下注的一局作废，现有筹码不再保留。",
  chipsEach: "每人筹码",
  hiddenHands: "暗注局数",
  hiddenHint: "最后这几局停止下注前看不到别人的注码，领先者无法跟注。",
  startContest: "开始比赛",
  aboutToStart: "比赛从下一局开始。",
  callOff: "撤销",
  notEntered: "观战中",
  letIn: "允许参赛",
  letInHint: "筹码 {0}",
  endNow: "立即结束",
  end: "结束",
  endHint: "以当前排名为最终结果。",
  endQuestion: "现在结束比赛？当前领先者获胜。",
  abandon: "取消比赛",
  abandonHint: "停止比赛，不设胜者。",
  abandonQuestion: "取消比赛？不会有胜者。",
};

export const contestWords = inBothLanguages(en, zh);

/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} number */
export const counted = (number) => number.toLocaleString("en-US");

/** 1st, 22nd, 第 3 名. @param {number} rank */
export const ordinal = (rank) =>
  words.tag === "en" ? counted(rank) + SUFFIXES[ordinals.select(rank)] : `第 ${rank} 名`;

/** Whether the hand in play, or else the next, has hidden stakes. @param {Wire.Contest} contest */
export const isInLastHands = ({ hands, played, hidden_hands, outcome }) =>
  !outcome && played < hands && hands - played <= hidden_hands;

/** The hands left, or how it ended. @param {Wire.Contest} contest */
export function progressInWords(contest) {
  const [said, left] = [contestWords(), contest.hands - contest.played];
  /** @type {Record<string, string>} */
  const outcomes = said.outcomesInBrief;
  if (contest.outcome || !left) return outcomes[contest.outcome ?? ""] ?? outcomes.finished;
  if (left === 1) return said.lastHand;
  return fill(isInLastHands(contest) ? said.lastHands : said.handsLeft, counted(left));
}

/** What there is to say of hidden stakes just now. @param {Wire.Contest} contest */
export function hidingInWords(contest) {
  if (isInLastHands(contest)) return contestWords().hidden;
  const next = isInLastHands({ ...contest, played: contest.played + 1 });
  return next ? contestWords().hiddenNext : "";
}

/** @param {Wire.Contest} contest */
export function outcomeInWords({ outcome, played, hands }) {
  /** @type {Record<string, string>} */
  const phrases = contestWords().outcomes;
  return fill(phrases[outcome ?? "running"] ?? phrases.finished, played, hands);
}
