// The squeeze and table talk, which load only where they happen. The squeeze loads ahead, since its
// first card must not spend its time waiting for a slow line.

import { html, useState } from "../../vendor/preact.js";
import { words } from "../words/language.js";
import { Icon } from "./icon.js";
import { OnDemand, withStyles } from "./on-demand.js";

/** @typedef {{ feed: import("../wire/feed.js").Feed,
 *   connection: import("../wire/connection.js").Connection, me?: string }} Props */

const loadSqueeze = async () =>
  (await withStyles("squeeze", import("../squeeze/scene.js"))).Squeezing;
const loadTalk = async () => (await withStyles("talk", import("../talk/talk.js"))).Talk;

/** @param {Props} props */
export function Company(props) {
  const [open, setOpen] = useState(false);
  const [wanted, setWanted] = useState(false);
  const { view, live, talk } = props.feed;
  function toggle() {
    setWanted(true);
    setOpen(!open);
  }
  return html`${(view?.squeezes || view?.squeeze) && html`<${OnDemand} load=${loadSqueeze} online=${live} ...${props} />`}
    ${(props.me || view?.chat) && html`<button class="talk-button" aria-label=${words.talk} aria-expanded=${open} onClick=${toggle}><${Icon} name="talk" /></button>`}
    ${(wanted || talk.length > 0) && html`<${OnDemand} load=${loadTalk} online=${live} open=${open} close=${() => setOpen(false)} ...${props} />`}`;
}
