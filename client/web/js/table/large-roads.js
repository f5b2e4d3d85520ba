// The roads over the whole screen, with marks that can be read on a phone.

import { html } from "../../vendor/preact.js";
import { Countdown } from "../parts/countdown.js";
import { Dialog } from "../parts/dialog.js";
import { AskRoad, Counts, Roads } from "../parts/roads.js";
import { words } from "../words/language.js";

/** @param {{ session: import("./session.js").Session, view: Wire.Snapshot, online: boolean }} props */
export function LargeRoads({ session, view, online }) {
  const close = () => session.open(null);
  return html`<div class="large-roads"><${Dialog} title=${words.roadsTitle} onClose=${close}>
    ${online && html`<${Countdown} view=${view} clock=${session.connection} />`}
    <div class="tally">
      <${Counts} counts=${view.counts} /><${AskRoad} ask=${view.roads.ask} />
    </div>
    <${Roads} roads=${view.roads} inPlay large onTap=${close} />
  <//></div>`;
}
