// The controls that the form and the panel are made of.

import { html, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { sendOrder } from "../wire/order.js";
import { orderProblem, ownerWords } from "../words/owner.js";

const MOST_DOLLARS = 10 ** 9;

/** Sends orders one at a time, and keeps the latest refusal.
 * @param {import("../wire/connection.js").Connection} connection */
export function useOrders(connection) {
  const [refusal, setRefusal] = useState(/** @type {Wire.Refusal | null} */ (null));
  const [busy, setBusy] = useState(false);
  const sending = useRef(false);
  /** The reply, or null if nothing was done.
   * @template {keyof Wire.Replies} Type @param {Type} type @param {object} fields */
  async function send(type, fields) {
    if (sending.current) return null;
    sending.current = true;
    setBusy(true);
    const reply = await sendOrder(connection, type, fields);
    sending.current = false;
    setBusy(false);
    setRefusal(reply.type === "error" ? reply : null);
    return reply.type === "error" ? null : reply;
  }
  return { send, busy, refusal, setRefusal };
}

/** @param {{ refusal: Wire.Refusal | null }} props */
export const Problem = ({ refusal }) =>
  refusal && html`<p class="warning" role="alert">${orderProblem(refusal)}</p>`;

/** A name and what it means, beside the control. @param {{ label: string, hint?: string, children: unknown }} props */
export const Row = ({ label, hint, children }) =>
  html`<div class="row"><p><b>${label}</b><span class="aside">${hint}</span></p>${children}</div>`;

/** @param {{ label: string, hint?: string, on: boolean, onChange: (on: boolean) => void }} props */
export const Switch = ({ label, hint, on, onChange }) =>
  html`<${Row} label=${label} hint=${hint}>
    <button type="button" class="switch" role="switch" aria-label=${label} aria-checked=${on} onClick=${() => onChange(!on)} />
  <//>`;

/** One of a few. `options` has each value with its label.
 * @param {{ label: string, options: [string, unknown][], value?: string, onChange: (value: string) => void }} props */
export const Pills = ({ label, options, value, onChange }) =>
  html`<div class="field" role="group" aria-label=${label}>
    <span>${label}</span>
    <div class="pills">
      ${options.map(
        ([option, name]) =>
          html`<button type="button" aria-pressed=${option === value} onClick=${() => onChange(option)}>${name}</button>`,
      )}
    </div>
  </div>`;

/** Dollars as typed, and cents outside.
 * @param {{ label: string, cents: number, least?: number, step?: number, onChange: (cents: number) => void }} props */
export function Amount({ label, cents, least = 100, step = 100, onChange }) {
  const [typed, setTyped] = useState("");
  const inCents = (/** @type {string} */ text) => Math.round(Number(text) * 100);
  /** @param {{ currentTarget: HTMLInputElement }} event */
  function take({ currentTarget: { value } }) {
    setTyped(value);
    onChange(inCents(value));
  }
  const shown = inCents(typed) === cents ? typed : String(cents / 100);
  return html`<label style=${{ "--digits": Math.max(4, shown.length) }}>${label}<span class="dollars">
    <input type="number" inputmode=${step < 100 ? "decimal" : "numeric"} required min=${least / 100} max=${MOST_DOLLARS} step=${step / 100}
      value=${shown} onInput=${take} />
  </span></label>`;
}

/** What cannot be undone is asked twice. The focus goes to the harmless answer.
 * @param {{ question: string, action: string, onYes: () => void, onNo: () => void, children?: unknown }} props */
export function Confirm({ question, action, onYes, onNo, children }) {
  const no = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    no.current?.focus();
    no.current?.closest(".confirm")?.scrollIntoView({ block: "nearest" });
  }, []);
  return html`<div class="confirm" role="group" aria-label=${question}>
    <p>${question}</p>
    ${children}
    <div class="choices">
      <button class="button danger" onClick=${onYes}>${action}</button>
      <button class="button" ref=${no} onClick=${onNo}>${ownerWords().cancel}</button>
    </div>
  </div>`;
}

/** A row whose button asks before it acts.
 * @param {{ label: string, hint: string, action: string, question: string, act: () => Promise<unknown> }} props */
export function AskingRow({ label, hint, action, question, act }) {
  const [asking, setAsking] = useState(false);
  const stop = () => setAsking(false);
  if (asking)
    return html`<${Confirm} question=${question} action=${label} onYes=${() => act().then(stop)} onNo=${stop} />`;
  return html`<${Row} label=${label} hint=${hint}>
    <button class="button" aria-label=${label} onClick=${() => setAsking(true)}>${action}</button>
  <//>`;
}
