// The cut card over the shuffled cards: one player slides it in, and everyone sees where.

import { html, useEffect, useRef, useState } from "../../vendor/preact.js";
import { fill, words } from "../words/language.js";
import { Icon } from "./icon.js";
import { TimeLeft } from "./time-left.js";

// The scene's units. The cards stand in a row from LEFT, seen from the front, above and right.
const SCENE = { width: 400, height: 228 };
const [LEFT, LENGTH, TOP, HEIGHT] = [36, 284, 134, 62];
const [ACROSS, RISE] = [44, 28];
// As at a casino, some cards must lie on each side of the cut.
const END = 26;
const [HOVER, INSERTED] = [-82, -14];
const DEEP_ENOUGH = 0.4;
const TAP = 6;
const KEY_STEP = 0.05;

/** @param {number} value */
const within = (value) => Math.min(1, Math.max(0, value));
/** How far along the row a place is. @param {number} place */
const along = (place) => END + place * (LENGTH - 2 * END);
/** @param {number} x */
const placeAt = (x) => within((x - LEFT - ACROSS / 2 - END) / (LENGTH - 2 * END));

/** @param {{ wanted: Wire.CutWanted, name: string, made: Wire.ShoeCut | null, clock: { now(): number },
 *   cutter?: import("../table/cutter.js").Cutter }} props */
export function Ceremony({ wanted, name, made, clock, cutter }) {
  const isMine = Boolean(cutter?.isDue) && !made;
  const [card, setCard] = useState({ place: 0.5, depth: 0, held: false, touched: false });
  const grip = useRef(/** @type {{ x: number, y: number } | null} */ (null));
  const scene = useRef(/** @type {SVGSVGElement | null} */ (null));

  useEffect(() => {
    const before = document.activeElement;
    if (!isMine || before?.closest("dialog, input, textarea")) return;
    scene.current?.focus({ preventScroll: true });
    return () => before instanceof HTMLElement && before.focus({ preventScroll: true });
  }, [isMine]);

  /** @param {number} place @param {number} depth @param {boolean} held */
  function move(place, depth, held) {
    setCard({ place, depth, held, touched: true });
    if (depth < 1) cutter?.hold(place);
    else cutter?.cut(place);
  }

  /** @param {PointerEvent} event */
  function pointOf({ clientX, clientY }) {
    const toScene = scene.current?.getScreenCTM()?.inverse();
    return new DOMPoint(clientX, clientY).matrixTransform(toScene);
  }

  const gestures = {
    /** @param {PointerEvent} event */
    onPointerDown(event) {
      if (event.button) return;
      scene.current?.setPointerCapture(event.pointerId);
      grip.current = pointOf(event);
      move(placeAt(grip.current.x), 0, true);
    },
    /** @param {PointerEvent} event */
    onPointerMove(event) {
      if (!grip.current) return;
      const { x, y } = pointOf(event);
      const depth = within((y - grip.current.y) / (INSERTED - HOVER));
      // Once it is well between the cards, it can only go down or come out.
      move(card.depth < DEEP_ENOUGH ? placeAt(x) : card.place, depth, true);
    },
    /** @param {PointerEvent} event */
    onPointerUp(event) {
      if (!grip.current) return;
      const [from, { x, y }] = [grip.current, pointOf(event)];
      const tappedCards = Math.hypot(x - from.x, y - from.y) < TAP && y > TOP - RISE;
      grip.current = null;
      move(card.place, tappedCards || card.depth >= DEEP_ENOUGH ? 1 : 0, false);
    },
    onPointerCancel() {
      grip.current = null;
      move(card.place, 0, false);
    },
    /** @param {KeyboardEvent} event */
    onKeyDown(event) {
      const step = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[event.key];
      if (!step && !["Enter", " ", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      move(within(card.place + (step ?? 0)), step ? 0 : 1, false);
    },
  };
  const slider = {
    ...gestures,
    role: "slider",
    tabindex: 0,
    "aria-label": words.cutCard,
    "aria-valuenow": Math.round(100 * card.place),
  };

  const place = made ? Number.parseInt(made.entropy.slice(0, 2), 16) / 255 : card.place;
  const style = {
    "--front": `${along(place)}px`,
    "--back": `${LENGTH - along(place)}px`,
    "--from": `${along(card.place) - along(place)}px`,
    "--height": `${HOVER + card.depth * (INSERTED - HOVER)}px`,
    "--hover": `${HOVER}px`,
    "--inserted": `${INSERTED}px`,
    "--gap": `${made ? 0 : Math.min(1, 3 * card.depth) * 3}px`,
  };
  const state = made ? "made" : card.held ? "held" : card.touched ? "placed" : "waiting";
  const heading = isMine ? words.yourCut : fill(made ? words.cutBy : words.isCutting, name);
  const deadline = isMine && cutter ? cutter.cutsAt : wanted.closes_at;
  return html`<section class="ceremony ${state} ${isMine ? "mine" : ""}" style=${style}>
    <h2 role="status">${heading}</h2>
    <p class="how">${isMine && words.howToCut}</p>
    <svg ref=${scene} viewBox="0 0 ${SCENE.width} ${SCENE.height}" ...${isMine ? slider : { "aria-hidden": true }}>
      <${Scene} front=${along(place)} isMade=${Boolean(made)} />
    </svg>
    <${TimeLeft} key=${isMine} deadline=${deadline} clock=${clock} />
    <p class="seal"><${Icon} name="sealed" />${words.houseSeedSealed} <code>${wanted.seed_hash.slice(0, 8)}</code></p>
  </section>`;
}

const END_FACE = `matrix(1 ${-RISE / ACROSS} 0 1 0 0)`;
const TOP_FACE = `matrix(1 0 ${-ACROSS / RISE} 1 0 0)`;

/** What is further left is drawn first, so each packet hides the end of the one before.
 * @param {{ front: number, isMade: boolean }} props */
function Scene({ front, isMade }) {
  const withCard = html`<${Packet} from=${0} length=${front} /><g class="place"><${CutCard} /></g>`;
  return html`<${Paints} />
    <g transform="translate(${LEFT} ${TOP})">
      <ellipse cx=${LENGTH / 2 + 22} cy=${HEIGHT + 8} rx=${LENGTH / 2 + 56} ry="26" fill="url(#cut-shadow)" />
      <g transform="translate(-20 ${HEIGHT + 5})">
        <rect transform=${TOP_FACE} y=${-RISE - 9} width=${LENGTH + 26} height=${RISE + 9} fill="#2c160a" class="trim" />
        <rect transform="translate(${LENGTH + 26}) ${END_FACE}" width=${(ACROSS * (RISE + 9)) / RISE} height="11" fill="#24120a" class="trim" />
        <rect width=${LENGTH + 26} height="11" fill="url(#cut-wood)" class="trim" />
      </g>
      <g class="front">${withCard}</g>
      <g class="rest"><${Packet} from=${front} length=${LENGTH - front} /></g>
      ${isMade && html`<g class="front carried">${withCard}</g>`}
    </g>`;
}

/** @param {{ from: number, length: number }} props */
const Packet = ({ from, length }) =>
  html`<g transform="translate(${from + length}) ${END_FACE}">
      <rect width=${ACROSS} height=${HEIGHT} fill="#ddd6c2" />
      <rect x="3" y="3.5" width=${ACROSS - 6} height=${HEIGHT - 7} rx="1.5" fill="url(#cut-back)" />
    </g>
    <g transform=${TOP_FACE}>
      <rect x=${from - 0.4} y=${-RISE} width=${length + 0.4} height=${RISE} fill="url(#cut-edges)" />
    </g>
    <rect x=${from - 0.4} width=${length + 0.4} height=${HEIGHT} fill="url(#cut-edges)" />
    <rect x=${from - 0.4} width=${length + 0.4} height=${HEIGHT} fill="url(#cut-shade)" />`;

const CutCard = () =>
  html`<g class="cut-card"><g transform=${END_FACE}>
    <rect x="-1.4" width=${ACROSS} height=${HEIGHT + 8} rx="4" fill="#a87708" />
    <rect width=${ACROSS} height=${HEIGHT + 8} rx="4" fill="url(#cut-yellow)" />
    <rect x="4" y="4.5" width=${ACROSS - 8} height=${HEIGHT - 1} rx="2" class="engraved" />
    <path d="M22 22 31 35 22 48 13 35ZM22 29 26 35 22 41 18 35Z" class="engraved" />
  </g><path class="arrow" d="M52 6 60 14 68 6M52 16 60 24 68 16" /></g>`;

// Uneven, as the edges of real cards are.
const EDGES = [0.5, 0.2, 0.34, 0.16, 0.6, 0.24, 0.14, 0.4, 0.2, 0.3, 0.12];

const Paints = () =>
  html`<defs>
    <pattern id="cut-edges" width=${EDGES.length * 1.9} height="200" y="-100" patternUnits="userSpaceOnUse">
      <rect width="30" height="200" fill="#fffcf2" />
      ${EDGES.map((dark, at) => html`<rect x=${at * 1.9} width="0.6" height="200" fill=${at % 4 ? "#6b5a3a" : "#8c1622"} opacity=${dark} />`)}
    </pattern>
    <pattern id="cut-back" width="5" height="5" patternUnits="userSpaceOnUse">
      <rect width="5" height="5" fill="#7d131e" />
      <path d="M0 0 5 5M5 0 0 5" stroke="#f6e3a9" stroke-opacity="0.4" stroke-width="0.5" />
    </pattern>
    <linearGradient id="cut-shade" x2="0" y2="1">
      <stop stop-color="#3a2a10" stop-opacity="0.12" /><stop offset="1" stop-color="#2a1a08" stop-opacity="0.42" />
    </linearGradient>
    <linearGradient id="cut-yellow" x2="1" y2="1">
      <stop stop-color="#fff0a0" /><stop offset="0.45" stop-color="#ffd23c" /><stop offset="1" stop-color="#eba812" />
    </linearGradient>
    <linearGradient id="cut-wood" x2="0" y2="1">
      <stop stop-color="#6b3a1a" /><stop offset="1" stop-color="#341a0a" />
    </linearGradient>
    <radialGradient id="cut-shadow">
      <stop offset="0.5" stop-opacity="0.55" /><stop offset="1" stop-opacity="0" />
    </radialGradient>
  </defs>`;
