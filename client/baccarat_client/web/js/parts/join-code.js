// The QR code and the address that bring a phone to this table.

import { html, useEffect, useState } from "../../vendor/preact.js";
import { linkTo } from "../place.js";
import { words } from "../words/language.js";

const QUIET_ZONE = 4;

/** It is fetched again whenever the page comes back `online`, as the host may have moved.
 * @param {{ online: boolean }} props */
export function JoinCode({ online }) {
  const [code, setCode] = useState(/** @type {{ url: string, qr: string[] } | null} */ (null));
  useEffect(() => {
    if (!online) return;
    fetch(linkTo("join", { query: { scheme: location.protocol.slice(0, -1) } }))
      .then((response) => response.json())
      .then(setCode, () => setCode(null));
  }, [online]);
  if (!code) return null;

  const size = code.qr.length + 2 * QUIET_ZONE;
  const modules = code.qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: run, index }) => `M${index} ${y}h${run.length}v1H${index}Z`),
  );
  return html`<figure class="join-code">
    <svg viewBox="${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}" role="img" aria-label=${words.scanToPlay}>
      <path d=${modules.join("")} />
    </svg>
    <figcaption><b>${words.scanToPlay}</b><a href=${code.url}>${code.url.replace(/^\w+:../, "")}</a></figcaption>
  </figure>`;
}
