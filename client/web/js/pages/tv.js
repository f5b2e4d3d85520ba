// /tv/CODE, which leads a television to a table's scoreboard, and /tv, which asks for the code.

import { html } from "../../vendor/preact.js";
import { mount } from "../mount.js";
import { LanguageButton, OfflineBanner } from "../parts/frame.js";
import { keepPass } from "../place.js";
import { Connection } from "../wire/connection.js";
import { lookUp, words } from "../words/language.js";
import { refusalInWords } from "../words/phrases.js";

const CODE_LENGTH = 6;
/** Those that the server makes codes of. */
const CHARACTERS = [..."ABCDEFGHJKMNPQRSTUVWXYZ23456789"];
const COLUMNS = 8;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS };

/** @param {string} text */
const tidy = (text) =>
  text
    .toUpperCase()
    .replace(/[^A-Z0-9]/g, "")
    .slice(0, CODE_LENGTH);

let code = tidy(location.pathname.split("/")[2] ?? "");
/** @type {Wire.Refusal | null} */
let refusal = null;

const redraw = mount(page, () => words.tvCode);
const connection = new Connection({ opened: open, changed: redraw });

async function open() {
  if (code.length < CODE_LENGTH) return;
  const asked = code;
  const reply = await connection.ask("open_tv", { code });
  if (reply.type === "tv_pass") return location.replace(keepPass(reply));
  if (reply.code !== "offline" && asked === code) refusal = reply;
  redraw();
}

/** A character after a refused code starts another. @param {string} character */
const press = (character) => type(code.length < CODE_LENGTH ? code + character : character);
const erase = () => type(code.slice(0, -1));

/** @param {string} text */
function type(text) {
  code = tidy(text);
  refusal = null;
  redraw();
  open();
}

// A remote's arrows move over the keys, and a keyboard types straight in.
addEventListener("keydown", (event) => {
  const { key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const keys = Array.from(document.querySelectorAll(".keypad button"));
  const at = keys.indexOf(/** @type {Element} */ (document.activeElement));
  if (key in ARROWS) {
    /** @type {HTMLElement | undefined} */ (keys[at < 0 ? 0 : at + ARROWS[key]])?.focus();
  } else if (key === "Backspace") erase();
  else if (/^[a-z0-9]$/i.test(key)) press(key);
  else return;
  event.preventDefault();
});

function page() {
  const wrongCode = { bad_invite: words.wrongTvCode, rate_limited: words.tooManyGuesses };
  const problem = refusal && lookUp(wrongCode, refusal.code, refusalInWords(refusal));
  return html`<main class="doorway">
      <h1 class="brand">${words.baccarat}</h1>
      <p>${words.tvPrompt}</p>
      <output class="tv-code" aria-label=${words.tvCode}>
        ${Array.from({ length: CODE_LENGTH }, (_, at) => html`<span class=${at === code.length ? "next" : ""}>${code[at]}</span>`)}
      </output>
      <p class="problem" role="alert">${problem}</p>
      <div class="keypad">
        ${CHARACTERS.map((character) => html`<button class="button" onClick=${() => press(character)}>${character}</button>`)}
        <button class="button" aria-label=${words.erase} onClick=${erase}>←</button>
      </div>
      <${LanguageButton} />
    </main>
    <${OfflineBanner} connection=${connection} />`;
}
