// The menu's own words, which load with it.

import { inBothLanguages } from "../words/language.js";

const en = {
  back: "Back",
  results: "Your results",
  resultsHint: "Hands, net, best win and every bet",
  rename: "Change your name",
  renameHint: "Every table sees it at once",
  device: "Use another device",
  deviceHint: "Scan a code, and keep your chips",
  wayBack: "Save a way back in",
  wayBackHint: "In case this browser forgets you",
  signOut: "Sign out",
  signOutHint: "Of this browser only",
  tagNote: "{0} is shown beside your name when another player has the same one.",

  save: "Save",
  scan: "Scan with your other device",
  expiresIn: "Expires in {0}, or once it is used",
  expired: "This code has expired.",
  newCode: "Make a new code",
  deviceWarning: "Whoever scans it plays as you. To bring a friend, use the table's Invite.",
  link: "Your private link",
  download: "Save as a file",
  wayBackBody:
    "This link signs you in as {0}, on any device. Save it: browsers forget, and Safari does after seven days without a visit.",
  keepPrivate:
    "Keep it private, like a password. Anyone who has it can play as you and spend your chips, until the server's operator gives you a new one.",
  signOutBody:
    "There is no password. Once you sign out, this link is your way back to {0} and your chips.",
  understood: "I have saved the link, or I do not need this player again",

  hands: "Hands",
  net: "Net",
  bestWin: "Best win",
  handCount: "Hands: {0}",
  noResults: "Your results will show here once a bet of yours is settled.",
  loading: "Loading…",
  plot: "Balance after each hand",
  plotOfLatest: "Balance, last {0} hands",
  plotInWords: "From {0} to {1}. Lowest {2}, highest {3}.",
  archived: "Earlier hands are archived, so the plot and the file leave them out.",
  csv: "Download your bets (CSV)",
  columns: "Time (UTC),Table,Round,Bet,Stake,Returned,Commission,Profit,Balance after,Note",
  void: "Round void",
};

/** @type {typeof en} */
const zh = {
  back: "返回",
  results: "我的战绩",
  resultsHint: "局数、盈亏和每笔下注",
  rename: "修改名字",
  renameHint: "所有牌桌立即显示",
  device: "在其他设备上玩",
  deviceHint: "扫码即可，筹码不变",
  wayBack: "保存找回链接",
  wayBackHint: "以防此浏览器忘记你",
  signOut: "退出登录",
  signOutHint: "仅退出此浏览器",
  tagNote: "有玩家与你同名时，你的名字旁会显示 {0}。",

  save: "保存",
  scan: "用另一台设备扫码",
  expiresIn: "{0} 后或使用后失效",
  expired: "此二维码已过期。",
  newCode: "重新生成",
  deviceWarning: "扫码的人会以你的身份游戏。邀请朋友请用牌桌上的“邀请”。",
  link: "你的私密链接",
  download: "保存为文件",
  wayBackBody:
    "在任何设备上打开此链接，即以 {0} 的身份登录。请妥善保存：浏览器可能忘记你，Safari 七天未访问就会如此。",
  keepPrivate:
    "请像密码一样保密。任何人拿到它都能以你的身份游戏、花掉你的筹码，直到服务器的运营者为你换发新链接。",
  signOutBody: "这里没有密码。退出后，要靠此链接找回 {0} 和你的筹码。",
  understood: "我已保存链接，或不再需要这位玩家",

  hands: "局数",
  net: "净盈利",
  bestWin: "最高单局",
  handCount: "{0} 局",
  noResults: "你的下注结算后，战绩会显示在这里。",
  loading: "加载中…",
  plot: "每局之后的余额",
  plotOfLatest: "最近 {0} 局的余额",
  plotInWords: "从 {0} 到 {1}。最低 {2}，最高 {3}。",
  archived: "较早的牌局已归档，图表和文件不含这些牌局。",
  csv: "下载下注记录（CSV）",
  columns: "时间（UTC）,牌桌,局号,下注,注金,返还,佣金,盈亏,结算后余额,备注",
  void: "本局作废",
};

export const menuWords = inBothLanguages(en, zh);
