// Who cut the shoe, the ceremony of cutting the next, and the warning of a cut that was not used.

import { html } from "../../vendor/preact.js";
import { words } from "../words/language.js";
import { cutInWords } from "../words/phrases.js";
import { Icon } from "./icon.js";
import { namedIn, nameInWords, OneLine } from "./names.js";
import { OnDemand, withStyles } from "./on-demand.js";

/** @param {{ shoe: Wire.Snapshot, pool: Wire.Pool | null }} props */
export const CutMark = ({ shoe, pool }) =>
  cutInWords(shoe) &&
  !shoe.cut_wanted?.ceremony &&
  html`<span class="cut-mark ${shoe.cut ? "cut" : ""}"><${OneLine} text=${cutInWords(shoe, namedIn(pool))} /></span>`;

const loadCeremony = async () => (await withStyles("cut", import("./cut-ceremony.js"))).Ceremony;

/** @param {{ feed: import("../wire/feed.js").Feed, clock: { now(): number },
 *   cutter?: import("../table/cutter.js").Cutter }} props */
export function Cutting({ feed, ...props }) {
  const wanted = feed.view?.cut_wanted;
  if (!feed.live || !wanted?.ceremony) return null;
  return html`<${OnDemand} key=${wanted.shoe} load=${loadCeremony} online wanted=${wanted}
    name=${nameInWords(wanted, namedIn(feed.pool))} made=${feed.cutMade} ...${props} />`;
}

/** @param {{ cutter?: import("../table/cutter.js").Cutter }} props */
export function UnusedCutBanner({ cutter }) {
  const fate = cutter?.unused?.fate;
  if (!fate) return null;
  const isCertain = fate === "uncut" || fate === "unplayed";
  return html`<p class="banner failure unused-cut" role="alert">
    <b>${isCertain ? words.cutNotUsed : words.cutUnconfirmed}</b>
    ${words.cutFates[fate]}${" "}
    ${fate === "other_cut" && html`<button onClick=${() => cutter.dismiss(true)}>${words.otherDeviceCut}</button>`}
    <button class="tool" aria-label=${words.close} onClick=${() => cutter.dismiss()}><${Icon} name="close" /></button>
  </p>`;
}
