// What every page has around its subject: the top bar, and what shows when there is no subject.

import { html } from "../../vendor/preact.js";
import { inviteInAddress, isFramed, linkTo } from "../place.js";
import { isReal } from "../wire/hand.js";
import { lookUp, otherLanguage, switchLanguage, words } from "../words/language.js";
import { refusalInWords } from "../words/phrases.js";
import { onAnswer } from "./dialog.js";
import { Icon } from "./icon.js";

/** @param {{ named?: boolean }} props */
export function LanguageButton({ named }) {
  if (isFramed) return null;
  const { tag, languageName, languageMark } = otherLanguage();
  return html`<button class="tool language" lang=${tag} title=${languageName}
    onClick=${switchLanguage}>${named ? languageName : languageMark}</button>`;
}

/** Somebody's own words, shown as they were typed. @param {{ title?: string }} props */
export const TableTitle = ({ title }) => html`<bdi class="title">${title}</bdi>`;

/** @param {{ title: unknown, detail?: unknown, back?: [string, string], language?: boolean,
 *   children?: unknown }} props */
export function TopBar({
  title,
  detail,
  back: [href, label] = ["/", words.lobby],
  language = true,
  children,
}) {
  const [icon, name] = isFramed && href === "/" ? ["close", words.close] : ["back", label];
  return html`<header class="top-bar">
    <a class="tool" href=${href} aria-label=${name} title=${name}><${Icon} name=${icon} /></a>
    <div class="heading"><h1>${title}</h1><span>${detail}</span></div>
    ${children}
    ${language && html`<${LanguageButton} />`}
  </header>`;
}

/** For cards that come from no shuffle of the server's. @param {{ rules?: Wire.Rules }} props */
export function CardSourceBanner({ rules }) {
  const note = isReal(rules) ? words.enteredNote : rules?.scripted && words.scriptedNote;
  return note && html`<p class="banner scripted">${note}</p>`;
}

/** @param {{ connection: import("../wire/connection.js").Connection }} props */
export function OfflineBanner({ connection }) {
  const trouble = lookUp(words.lineTrouble, connection.state, "");
  if (!trouble) return null;
  const back = html`<button onClick=${() => connection.connect()}>${words.reconnectHere}</button>`;
  return html`<p class="banner offline" role="alert">${trouble} ${connection.state === "replaced" && back}</p>`;
}

/** @param {string} code */
function enterWith(code) {
  location.replace(`${location.pathname}?${new URLSearchParams({ invite: code.trim() })}`);
}

/** Stands in for a page that is loading, or `barred` by an error code.
 * @param {{ barred: string | null, children?: unknown }} props */
export function Doorway({ barred, children }) {
  const lockedOut = barred === "rate_limited";
  const invite = html`<form onSubmit=${onAnswer(enterWith)}>
    <h2>${words.privateTable}</h2>
    <label>${words.inviteCode}
      <input name="answer" required autofocus autocomplete="off" autocapitalize="none" maxlength="200" />
    </label>
    ${(inviteInAddress || lockedOut) && html`<p class="problem" role="alert">${lockedOut ? words.tooManyGuesses : words.wrongInvite}</p>`}
    <button class="button primary">${words.enter}</button>
  </form>`;
  const reason = html`<p role="status">${barred ? refusalInWords({ code: barred }) : words.connecting}</p>`;
  return html`<main class="doorway">
    <h1 class="brand">${words.baccarat}</h1>
    ${barred === "bad_invite" || lockedOut ? invite : reason}
    ${children}
    ${barred === "table_closed" && html`<a class="button" href=${linkTo("history")}>${words.history}</a>`}
    ${barred && html`<nav><a class="button" href="/">${words.lobby}</a><${LanguageButton} /></nav>`}
  </main>`;
}
