// Table talk: the tray of reactions and chat, and what passes over the table while it is shut.

import { html, useEffect, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { Icon } from "../parts/icon.js";
import { Name, namedIn, nameInWords } from "../parts/names.js";
import { fill, lookUp, words } from "../words/language.js";
import { useMuting } from "./muting.js";
import { Rising, risersOf } from "./rising.js";
import { EMOTES, talkWords } from "./words.js";

/** @typedef {Wire.ChatLine & { key: number, until: number }} Line */

const MAX_CHAT_LENGTH = 200;
const [MOST_RISERS, MOST_LINES, MOST_BUBBLES] = [40, 100, 3];
const BUBBLE_MS = 7000;
const TICK_MS = 500;

/** It outlasts the component, or whoever is let back in would see old talk as if just said. */
const heard = {
  taken: new WeakSet(),
  count: 0,
  risers: /** @type {import("./rising.js").Riser[]} */ ([]),
  lines: /** @type {Line[]} */ ([]),
};

/** @param {import("../parts/company.js").Props & { open: boolean, close: () => void }} props */
export function Talk({ feed, connection, me, open, close }) {
  const muting = useMuting();
  const [, redraw] = useState(0);

  const now = performance.now();
  heard.risers = heard.risers.filter(({ until }) => until > now);
  for (const talk of feed.talk.filter((one) => !heard.taken.has(one))) {
    heard.taken.add(talk);
    const lines = (talk.lines ?? []).map((line) => ({
      ...line,
      key: heard.count++,
      until: now + BUBBLE_MS,
    }));
    heard.risers = [...heard.risers, ...risersOf(talk, muting.players, me)].slice(0, MOST_RISERS);
    heard.lines = [...heard.lines, ...lines].slice(-MOST_LINES);
  }
  const audible = feed.view?.chat && !muting.all ? heard.lines : [];
  const lines = audible.filter(({ player_id }) => !muting.players.includes(player_id));
  const bubbles = open ? [] : lines.filter(({ until }) => until > now).slice(-MOST_BUBBLES);
  useEffect(() => {
    if (!heard.risers.length && !bubbles.length) return;
    const tick = setTimeout(() => redraw(performance.now()), TICK_MS);
    return () => clearTimeout(tick);
  });

  const among = [...namedIn(feed.pool), ...heard.lines];
  return html`<${Rising} risers=${heard.risers} among=${among} />
    <div class="bubbles" role="log" aria-label=${talkWords().chat}>
      ${bubbles.map((line) => html`<p key=${line.key}><${Said} line=${line} among=${among} /></p>`)}
    </div>
    ${open && html`<${Tray} ...${{ feed, connection, me, close, muting, lines, among }} />`}`;
}

/** @param {{ line: Line, among: import("../parts/names.js").Named[] }} props */
const Said = ({ line, among }) =>
  html`<${Name} person=${line} among=${among} /><bdi class="said">${line.text}</bdi>`;

/** @param {import("../parts/company.js").Props & { close: () => void, lines: Line[],
 *   muting: ReturnType<typeof useMuting>, among: import("../parts/names.js").Named[] }} props */
function Tray({ feed, connection, me, close, muting, lines, among }) {
  const said = talkWords();
  const [refusal, setRefusal] = useState("");
  const tray = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const before = document.activeElement;
    tray.current?.focus();
    return () => before instanceof HTMLElement && before.focus();
  }, []);
  useLayoutEffect(() => {
    const log = tray.current?.querySelector("ol");
    log?.scrollTo(0, log.scrollHeight);
  }, [lines[lines.length - 1]?.key]);

  // The tray would lie over the card.
  const isSqueezing = Boolean(me) && feed.view?.squeeze?.turn?.player_id === me;
  const wasSqueezing = useRef(isSqueezing);
  useEffect(() => {
    if (isSqueezing && !wasSqueezing.current && !tray.current?.querySelector("input")?.value)
      close();
    wasSqueezing.current = isSqueezing;
  }, [isSqueezing]);

  /** @param {"react" | "say"} type @param {object} fields */
  async function send(type, fields) {
    const reply = await connection.ask(type, { table: feed.view?.table, ...fields });
    setRefusal(reply.type === "error" ? reply.code : "");
    return reply.type === "ok";
  }

  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  async function say(event) {
    event.preventDefault();
    const { line } = event.currentTarget;
    const text = line.value;
    if (text.trim() && (await send("say", { text })) && line.value === text) line.value = "";
  }

  /** The table's keys would bet on what is typed. @param {KeyboardEvent} event */
  function onKeyDown(event) {
    event.stopPropagation();
    if (event.key === "Escape" && !event.isComposing) close();
  }

  const chat = html`<ol aria-live="polite" aria-label=${said.chat} tabindex="0">
      ${lines.length === 0 && html`<li class="aside">${muting.all ? said.muted : said.quiet}</li>`}
      ${lines.map(
        (line) => html`<li key=${line.key}>
          <p><${Said} line=${line} among=${among} /></p>
          ${
            line.player_id !== me &&
            html`<button aria-label=${fill(said.muteOne, nameInWords(line, among))}
              onClick=${() => muting.choose([...muting.players, line.player_id])}>${said.mute}</button>`
          }
        </li>`,
      )}
    </ol>
    ${muting.players.length > 0 && html`<button class="unmute" onClick=${() => muting.choose([])}>${fill(said.unmute, muting.players.length)}</button>`}
    ${
      me &&
      html`<form onSubmit=${say}>
        <input name="line" aria-label=${said.say} placeholder=${said.say} maxlength=${MAX_CHAT_LENGTH} autocomplete="off" dir="auto" enterkeyhint="send" />
        <button class="button">${said.send}</button>
      </form>`
    }`;

  return html`<section class="talk" ref=${tray} tabindex="-1" aria-label=${words.talk} onKeyDown=${onKeyDown}>
    <header>
      <h2>${words.talk}</h2>
      ${feed.view?.chat && html`<button aria-pressed=${muting.all} onClick=${muting.toggleAll}>${said.muteAll}</button>`}
      <button class="tool" aria-label=${words.close} onClick=${close}><${Icon} name="close" /></button>
    </header>
    ${feed.view?.chat && chat}
    ${refusal && html`<p class="down" role="alert">${refusal === "rate_limited" ? said.tooFast : said.notSent}</p>`}
    ${
      me &&
      html`<div class="emotes">
        ${Object.entries(EMOTES).map(
          ([emote, picture]) =>
            html`<button class="emote" aria-label=${lookUp(said.emotes, emote)} onClick=${() => send("react", { emote })}>${picture}</button>`,
        )}
      </div>`
    }
  </section>`;
}
