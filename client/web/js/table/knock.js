// Outside a locked table.

import { html, useEffect, useState } from "../../vendor/preact.js";
import { place } from "../place.js";
import { words } from "../words/language.js";
import { refusalInWords } from "../words/phrases.js";

// Nobody outside is told when the lock comes off.
const TRY_THE_DOOR_MS = 4000;

/** @param {{ session: import("./session.js").Session }} props */
export function Knock({ session: { connection, feed } }) {
  /** How many knocks had been declined when this page last knocked. */
  const [knockedAt, setKnockedAt] = useState(-1);
  const [refusal, setRefusal] = useState(/** @type {Wire.Refusal | null} */ (null));
  const waiting = knockedAt === feed.knocksDeclined;
  useEffect(() => {
    const timer = setInterval(() => document.hidden || feed.join(), TRY_THE_DOOR_MS);
    return () => clearInterval(timer);
  }, []);
  // The answer may have come while the line was down.
  useEffect(() => setKnockedAt(-1), [connection.live]);

  async function knock() {
    const declinedBefore = feed.knocksDeclined;
    const reply = await connection.ask("knock", place);
    if (reply.type === "ok") setKnockedAt(declinedBefore);
    else if (reply.code === "not_allowed") return feed.join();
    setRefusal(reply.type === "error" ? reply : null);
  }
  const problem = refusal ? refusalInWords(refusal) : knockedAt >= 0 && words.knockDeclined;
  if (waiting) return html`<p class="notice" role="status">${words.knocking}</p>`;
  return html`${problem && html`<p class="problem" role="alert">${problem}</p>`}
    <button class="button primary" onClick=${knock}>${words.knock}</button>`;
}
