// The QR code and the address that bring a phone to this table.

import { html, useEffect, useState } from "../../vendor/preact.js";
import { linkTo, place } from "../place.js";
import { words } from "../words/language.js";

const QUIET_ZONE = 4;
const RETRY_MS = 3000;
const REFUSED_FOR_GOOD = ["not_owner", "bad_invite"];
const THIS_MACHINE = /^(.*\.localhost|localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** @typedef {{ url: string, qr: string[] }} Link */

/** The link with this invite, once it has come. It is fetched again whenever the page comes back
 * `online`, as the host may have moved.
 * @param {string | null | undefined} invite null if none is needed, and undefined if not known
 * @param {boolean} online */
export function useJoinLink(invite, online) {
  const [loaded, setLoaded] = useState(
    /** @type {{ invite: unknown, link: Link } | null} */ (null),
  );
  const [failures, setFailures] = useState(0);
  useEffect(() => {
    if (!online || invite === undefined) return;
    const abandon = new AbortController();
    // A request that hangs is retried like one that fails, with more patience each time.
    const patience = RETRY_MS * Math.min(failures + 1, 5);
    const retry = setTimeout(() => setFailures(failures + 1), patience);
    const address = linkTo("join", { invite, query: { scheme: location.protocol.slice(0, -1) } });
    fetch(address, { signal: abandon.signal })
      .then((response) => (response.ok ? response.json() : Promise.reject()))
      .then((link) => {
        clearTimeout(retry);
        setLoaded({ invite, link });
      })
      .catch(() => {});
    return () => {
      clearTimeout(retry);
      abandon.abort();
    };
  }, [invite, online, failures]);
  return loaded && loaded.invite === invite ? loaded.link : null;
}

/** The server says which invite to show, since this page's own may be a pass, or out of date.
 * @param {{ connection: import("../wire/connection.js").Connection,
 *   feed: import("../wire/feed.js").Feed, children?: (invite: string | null) => unknown }} props */
export function JoinCode({ connection, feed, children }) {
  const { live, changesHeard, invitesChanged } = feed;
  const [told, setTold] = useState(
    /** @type {{ reply: Wire.Invite | Wire.Refusal, at: number } | null} */ (null),
  );
  const [failures, setFailures] = useState(0);
  useEffect(() => {
    if (!live) return;
    let retry = 0;
    connection.ask("get_invite", place).then((reply) => {
      if (reply.type === "invite" || REFUSED_FOR_GOOD.includes(reply.code))
        setTold({ reply, at: invitesChanged });
      else retry = setTimeout(() => setFailures(failures + 1), RETRY_MS);
    });
    return () => clearTimeout(retry);
  }, [live, changesHeard, failures]);
  const reply = told?.at === invitesChanged ? told.reply : null;
  const link = useJoinLink(reply?.type === "invite" ? reply.invite : undefined, live);
  if (reply?.type === "error")
    return html`<div class="join-code"><p class="aside">${words.askForInvite}</p></div>`;
  return html`<${JoinFigure} link=${link} />${reply && children?.(reply.invite)}`;
}

/** @param {{ link: Link | null }} props */
export function JoinFigure({ link }) {
  if (!link) return html`<div class="join-code"><p class="aside">${words.loadingCode}</p></div>`;
  return html`<${QrCode} code=${link} label=${words.scanToPlay}>
    <a href=${link.url}>${link.url.replace(/^\w+:../, "")}</a>
  <//>`;
}

/** @param {{ code: Link, label: string, children?: unknown }} props */
export function QrCode({ code, label, children }) {
  if (THIS_MACHINE.test(new URL(code.url).hostname)) {
    return html`<div class="join-code local">
      <b>${words.noPhones}</b><p>${words.reachPhones} <code>--lan</code></p>
    </div>`;
  }
  const size = code.qr.length + 2 * QUIET_ZONE;
  const modules = code.qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: run, index }) => `M${index} ${y}h${run.length}v1H${index}Z`),
  );
  return html`<figure class="join-code">
    <svg viewBox="${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}" role="img" aria-label=${label}>
      <path d=${modules.join("")} />
    </svg>
    <figcaption><b>${label}</b>${children}</figcaption>
  </figure>`;
}
