// The reactions, and table talk's words, which load with it.

import { inBothLanguages } from "../words/language.js";

/** @type {Record<string, string>} */
export const EMOTES = {
  clap: "👏",
  cheer: "🎉",
  fire: "🔥",
  laugh: "😂",
  wow: "😮",
  cry: "😭",
  luck: "🍀",
  monkey: "🐵",
};

const en = {
  emotes: {
    clap: "Applause",
    cheer: "Hooray",
    fire: "On fire",
    laugh: "Ha ha",
    wow: "Wow",
    cry: "Oh no",
    luck: "Good luck",
    monkey: "Monkey!",
  },
  chat: "Chat",
  say: "Say something",
  send: "Send",
  muteAll: "Mute chat",
  mute: "Mute",
  muteOne: "Mute {0}",
  unmute: "Unmute everyone ({0})",
  quiet: "Nobody has said anything yet.",
  muted: "Chat is muted on this device.",
  tooFast: "Not so fast. Try again in a moment.",
  notSent: "That was not sent.",
};

/** @type {typeof en} */
const zh = {
  emotes: {
    clap: "鼓掌",
    cheer: "庆祝",
    fire: "手气旺",
    laugh: "哈哈",
    wow: "哇",
    cry: "哎呀",
    luck: "好运",
    monkey: "公！",
  },
  chat: "聊天",
  say: "说点什么",
  send: "发送",
  muteAll: "屏蔽聊天",
  mute: "屏蔽",
  muteOne: "屏蔽 {0}",
  unmute: "取消全部屏蔽（{0}）",
  quiet: "还没有人发言。",
  muted: "已在此设备上屏蔽聊天。",
  tooFast: "太快了，请稍后再试。",
  notSent: "未能发送。",
};

export const talkWords = inBothLanguages(en, zh);
