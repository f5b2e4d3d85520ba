// Taking a player to another device, keeping a way back to them, and signing out.

import { html, useEffect, useState } from "../../vendor/preact.js";
import { CopyLink } from "../parts/copy-link.js";
import { QrCode } from "../parts/join-code.js";
import { nameInWords } from "../parts/names.js";
import { linkTo } from "../place.js";
import { fill, words } from "../words/language.js";
import { refusalInWords } from "../words/phrases.js";
import { download } from "./download.js";
import { menuWords } from "./words.js";

/** @typedef {import("./menu.js").PageProps} Props */

/** A guest of a player's table needs no invite, and the one that they came with may be out of date.
 * @param {Props} props */
function thisPage({ here }) {
  const options = here?.table.startsWith("_") ? { invite: null } : {};
  return location.origin + (here ? linkTo("table", options) : "/");
}

/** @param {Props} props */
export function AnotherDevice(props) {
  const { connection, player } = props;
  const [link, setLink] = useState(/** @type {Wire.DeviceLink | Wire.Refusal | null} */ (null));
  const [, tick] = useState(0);
  const make = () =>
    connection.ask("link_device", { token: player.token, page: thisPage(props) }).then(setLink);
  useEffect(() => {
    make();
    const timer = setInterval(() => tick(connection.now()), 1000);
    return () => clearInterval(timer);
  }, []);

  const said = menuWords();
  if (!link) return html`<p class="aside" role="status">${words.loadingCode}</p>`;
  const left = link.type === "error" ? 0 : Math.floor((link.expires_at - connection.now()) / 1000);
  if (link.type === "error" || left <= 0) {
    return html`<p role="alert">${link.type === "error" ? refusalInWords(link) : said.expired}</p>
      <button class="button primary" onClick=${make}>${said.newCode}</button>`;
  }
  const time = `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
  return html`<${QrCode} code=${link} label=${said.scan}>
      <span class="aside">${fill(said.expiresIn, time)}</span>
    <//>
    <p>${said.deviceWarning}</p>
    <${CopyLink} url=${link.url} label=${said.link} />`;
}

/** @param {Props} props */
export function WayBack(props) {
  return html`<p>${fill(menuWords().wayBackBody, nameInWords(props.player, []))}</p>
    <${LastingLink} ...${props} />`;
}

/** @param {Props} props */
export function SignOut(props) {
  const { identity, connection, player, here } = props;
  const [understood, setUnderstood] = useState(false);
  /** @param {Event} event */
  async function signOut(event) {
    event.preventDefault();
    if (here) await connection.ask("leave", { table: here.table });
    identity.signOut();
  }
  const said = menuWords();
  return html`<p>${fill(said.signOutBody, nameInWords(player, []))}</p>
    <${LastingLink} ...${props} />
    <form class="sign-out" onSubmit=${signOut}>
      <label><input type="checkbox" checked=${understood} onChange=${() => setUnderstood(!understood)} />${said.understood}</label>
      <button class="button" disabled=${!understood}>${said.signOut}</button>
    </form>`;
}

/** @param {Props} props */
function LastingLink(props) {
  const said = menuWords();
  const { name, token } = props.player;
  const url = `${thisPage(props)}#token=${token}`;
  const note = [fill(said.wayBackBody, name), url, said.keepPrivate].join("\r\n\r\n");
  return html`<${CopyLink} url=${url} label=${said.link}>
      <button class="button" onClick=${() => download("baccarat-link.txt", "text/plain", note)}>${said.download}</button>
    <//>
    <p class="keep-private">${said.keepPrivate}</p>`;
}
