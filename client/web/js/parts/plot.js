// Amounts over hands, as lines. The drawing stretches to its frame, so its labels are outside it.

import { html } from "../../vendor/preact.js";
import { dollars } from "../words/figures.js";

/** Every line starts at the same amount, and later ones lie on top. A lone one is shaded.
 * @param {{ lines: { cents: number[], kind?: string }[], label: string, from: string, to: string }} props */
export function Plot({ lines, label, from, to }) {
  const [start, width] = [lines[0].cents[0], lines[0].cents.length - 1];
  const low = Math.min(...lines.map(({ cents }) => Math.min(...cents)));
  const high = Math.max(...lines.map(({ cents }) => Math.max(...cents)));
  /** @param {number} cents */
  const y = (cents) => (high > low ? (100 * (high - cents)) / (high - low) : 50).toFixed(2);
  const paths = lines.map(({ cents }) => `M${cents.map((one, x) => `${x} ${y(one)}`).join("L")}`);
  return html`<figure class="plot">
    <div class="scale aside"><span>${dollars(high)}</span><span>${high > low && dollars(low)}</span></div>
    <svg viewBox="0 -6 ${width} 112" preserveAspectRatio="none" role="img" aria-label=${label}>
      <path class="rule" d="M0 0H${width}M0 100H${width}" />
      ${paths.length === 1 && html`<path class="area" d="${paths[0]}V${y(start)}H0Z" />`}
      <path class="start" d="M0 ${y(start)}H${width}" />
      ${paths.map((path, index) => html`<path class="line ${lines[index].kind ?? ""}" d=${path} />`)}
    </svg>
    <figcaption class="aside"><span>${from}</span><span>${to}</span></figcaption>
  </figure>`;
}
