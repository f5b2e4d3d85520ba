// The QR code and the address that bring a phone to this table.

import { html, useEffect, useState } from "../../vendor/preact.js";
import { linkTo } from "../place.js";
import { words } from "../words/language.js";

const QUIET_ZONE = 4;
const RETRY_MS = 3000;
const THIS_MACHINE = /^(.*\.localhost|localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** It is fetched again whenever the page comes back `online`, as the host may have moved.
 * @param {{ online: boolean }} props */
export function JoinCode({ online }) {
  const [code, setCode] = useState(/** @type {{ url: string, qr: string[] } | null} */ (null));
  const [failures, setFailures] = useState(0);
  useEffect(() => {
    if (!online) return;
    const abandon = new AbortController();
    // A request that hangs is retried like one that fails, with more patience each time.
    const patience = RETRY_MS * Math.min(failures + 1, 5);
    const retry = setTimeout(() => setFailures(failures + 1), patience);
    const address = linkTo("join", { query: { scheme: location.protocol.slice(0, -1) } });
    fetch(address, { signal: abandon.signal })
      .then((response) => (response.ok ? response.json() : Promise.reject()))
      .then((loaded) => {
        clearTimeout(retry);
        setCode(loaded);
      })
      .catch(() => {});
    return () => {
      clearTimeout(retry);
      abandon.abort();
    };
  }, [online, failures]);

  if (!code) return html`<div class="join-code"><p class="aside">${words.loadingCode}</p></div>`;
  return html`<${QrCode} code=${code} label=${words.scanToPlay}>
    <a href=${code.url}>${code.url.replace(/^\w+:../, "")}</a>
  <//>`;
}

/** @param {{ code: { url: string, qr: string[] }, label: string, children?: unknown }} props */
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
