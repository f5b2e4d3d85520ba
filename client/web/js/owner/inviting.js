// The ways in: the invite, a TV, and the lock.

import { html, useEffect, useState } from "../../vendor/preact.js";
import { CopyLink } from "../parts/copy-link.js";
import { TableTitle } from "../parts/frame.js";
import { JoinFigure, useJoinLink } from "../parts/join-code.js";
import { place } from "../place.js";
import { words } from "../words/language.js";
import { ownerWords } from "../words/owner.js";
import { AskingRow, Row, Switch } from "./controls.js";

/** @typedef {import("./panel.js").SectionProps} Props */

const RENEW_TV_CODE_MS = 60_000;

/** @param {Props} props */
export function InviteLink({ session: { feed }, details }) {
  const link = useJoinLink(details.invite, feed.live);
  const send = () => navigator.share({ title: details.title, url: link?.url }).catch(() => {});
  const share =
    "share" in navigator &&
    html`<button class="button" onClick=${send}>${ownerWords().share}</button>`;
  return html`<section class="invitation">
    <${JoinFigure} link=${link} />
    <div>
      <p><${TableTitle} title=${details.title} /><span class="aside">${ownerWords().inviteHint}</span></p>
      ${link && html`<${CopyLink} url=${link.url} label=${ownerWords().inviteLink}>${share}<//>`}
    </div>
  </section>`;
}

/** A TV's code outlasts a change of invite, so it is not left beside the QR code that guests scan.
 * @param {Props} props */
export function Television(props) {
  const [wanted, setWanted] = useState(false);
  if (wanted) return html`<${TvCode} ...${props} />`;
  const { onTv, tvCodeIsPrivate, showTvCode } = ownerWords();
  return html`<section>
    <${Row} label=${onTv} hint=${tvCodeIsPrivate}>
      <button class="button" onClick=${() => setWanted(true)}>${showTvCode}</button>
    <//>
  </section>`;
}

/** The server gives the same code until half its time is up, so the one on show has minutes left.
 * @param {Props} props */
function TvCode({ session: { connection, feed }, details }) {
  const [code, setCode] = useState("");
  const link = useJoinLink(details.invite, feed.live);
  useEffect(() => {
    if (!feed.live) return;
    async function renew() {
      const reply = await connection.insist("create_tv_code", { table: place.table });
      setCode(reply.type === "error" ? "" : reply.code);
    }
    renew();
    const timer = setInterval(renew, RENEW_TV_CODE_MS);
    return () => clearInterval(timer);
  }, [feed.live, details]);
  const { onTv, onTvHint, showHere } = ownerWords();
  return html`<section>
    <${Row} label=${onTv} hint=${onTvHint}>
      ${code && html`<a class="button" href="/tv/${code}" target="_blank" rel="noopener">${showHere}</a>`}
    <//>
    <p class="tv-address">${code && link ? html`${new URL(link.url).host}/tv/<b>${code}</b>` : words.connecting}</p>
  </section>`;
}

/** @param {Props} props */
export function Entry({ details, order }) {
  const said = ownerWords();
  return html`<section>
    <${Switch} label=${said.lock} hint=${said.lockHint} on=${details.locked}
      onChange=${(/** @type {boolean} */ locked) => order("update_table", { locked })} />
    <${Switch} label=${said.chat} hint=${said.chatHint} on=${Boolean(details.settings.chat)}
      onChange=${(/** @type {boolean} */ chat) => order("update_table", { settings: { chat } })} />
    <${AskingRow} label=${said.newInvite} hint=${said.newInviteHint} action=${said.change} question=${said.newInviteQuestion}
      act=${() => order("update_table", { new_invite: true })} />
    <${AskingRow} label=${said.dropTvs} hint=${said.dropTvsHint} action=${said.dropTvsAction} question=${said.dropTvsQuestion}
      act=${() => order("update_table", { drop_tvs: true })} />
  </section>`;
}
