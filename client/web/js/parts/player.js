// The player whom this browser is, on any page: their name, which opens their menu, and news of
// becoming someone else.

import { html } from "../../vendor/preact.js";
import { fill, lookUp, words } from "../words/language.js";
import { Dialog } from "./dialog.js";
import { Icon } from "./icon.js";
import { nameTag } from "./name-tags.js";
import { Name } from "./names.js";
import { OnDemand, withStyles } from "./on-demand.js";

/**
 * @typedef {import("../wire/identity.js").Identity} Identity
 * @typedef {import("./names.js").Named} Named
 */

/** @param {{ player: Named, among?: Named[], onClick: () => void }} props */
export const MenuButton = ({ player, among = [], onClick }) =>
  html`<button class="name" title=${words.yourMenu} aria-haspopup="dialog" onClick=${onClick}>
    <${Name} person=${player} among=${among} /><${Icon} name="open" />
  </button>`;

const loadMenu = async () => (await withStyles("menu", import("../menu/menu.js"))).Menu;

/** @param {import("../menu/menu.js").Props} props */
export const PlayerMenu = (props) =>
  props.identity.player &&
  html`<${OnDemand} load=${loadMenu} online=${props.connection.live} ...${props} />`;

/** Why this browser is not the player that it was, or that a link named.
 * @param {{ identity: Identity }} props */
export const Dismissal = ({ identity: { dismissal } }) =>
  dismissal && html`<p class="warning" role="alert">${lookUp(words.dismissals, dismissal)}</p>`;

/** A link must not silently cost this browser the player that it has.
 * @param {{ identity: Identity, onSwitch: () => void }} props */
export function SwitchPlayer({ identity, onSwitch }) {
  const { player, otherPlayer } = identity;
  if (!player || !otherPlayer) return null;
  const [next, present] = [player, otherPlayer].map((one, _, both) =>
    `${one.name} ${nameTag(one, both)}`.trim(),
  );
  function switchOver() {
    identity.keep();
    onSwitch();
  }
  return html`<${Dialog} title=${fill(words.switchTitle, next)}>
    <p>${fill(words.switchBody, present)}</p>
    <div class="choices">
      <button class="button primary" onClick=${switchOver}>${fill(words.switchTo, next)}</button>
      <button class="button" onClick=${() => location.reload()}>${fill(words.stayAs, present)}</button>
    </div>
  <//>`;
}
