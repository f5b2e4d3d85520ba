// The squeeze: both hands as they lie, and under the light, the card that is being turned.

import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { Card } from "../parts/card.js";
import { namedIn, nameInWords, OneLine } from "../parts/names.js";
import { fill, words } from "../words/language.js";
import { spotName } from "../words/phrases.js";
import { CardBack } from "./card-back.js";
import { Turn } from "./turn.js";
import { squeezeWords } from "./words.js";

/** @typedef {{ side: Wire.Side, slot: number }} Place */

/** In the order of turning. @type {Place[]} */
const PLACES = [
  { side: "player", slot: 0 },
  { side: "player", slot: 1 },
  { side: "banker", slot: 0 },
  { side: "banker", slot: 1 },
  { side: "player", slot: 2 },
  { side: "banker", slot: 2 },
];

/** @param {Wire.Squeeze} squeeze @param {Place} place */
const cardAt = (squeeze, { side, slot }) => squeeze[`${side}_cards`][slot];
/** @param {Place} place */
const keyOf = ({ side, slot }) => `${side} ${slot}`;

/** @param {import("../parts/company.js").Props} props */
export function Squeezing(props) {
  const { live, view } = props.feed;
  return live && view?.squeeze && html`<${Scene} squeeze=${view.squeeze} ...${props} />`;
}

/** @param {import("../parts/company.js").Props & { squeeze: Wire.Squeeze }} props */
function Scene(props) {
  const { squeeze, feed, me } = props;
  const said = squeezeWords();
  const latestTurn = useRef(squeeze.turn);
  latestTurn.current = squeeze.turn ?? latestTurn.current;
  const turned = PLACES.filter((place) => cardAt(squeeze, place)).pop();
  const place = squeeze.turn ?? turned;
  const turn =
    place && latestTurn.current && keyOf(latestTurn.current) === keyOf(place)
      ? latestTurn.current
      : null;

  const room = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(([{ target, contentRect }]) => {
      const width = Math.min(contentRect.width * 0.56, contentRect.height / 1.58);
      // A size that changed within this frame would make the card's own observer miss it.
      requestAnimationFrame(() => target.parentElement?.style.setProperty("--big", `${width}px`));
    });
    if (room.current) sizes.observe(room.current);
    return () => sizes.disconnect();
  }, []);

  let heading = place ? said.table : said.title;
  if (turn) heading = fill(said.theirs, nameInWords(turn, namedIn(feed.pool)));
  if (turn && turn.player_id === me) heading = said.yours;

  return html`<section class="squeeze ${place?.side ?? ""}" aria-label=${said.title}>
    <header role="status">
      <h2><${OneLine} text=${heading} /></h2>
      <p>${place && fill(said.cards[place.slot], spotName(place.side))}</p>
    </header>
    <div class="room" ref=${room}></div>
    <${Lying} squeeze=${squeeze} side="player" />
    <${Lying} squeeze=${squeeze} side="banker" />
    ${
      squeeze.turn
        ? html`<${Turn} key=${keyOf(squeeze.turn)} turn=${squeeze.turn} ...${props} />`
        : turned &&
          html`<div class="spotlight" key="${keyOf(turned)} up">
            <div class="turned ${turn ? "" : "by-table"}"><${Card} card=${cardAt(squeeze, turned)} /><${CardBack} /></div>
          </div>`
    }
  </section>`;
}

/** @param {{ squeeze: Wire.Squeeze, side: Wire.Side }} props */
function Lying({ squeeze, side }) {
  const { turn } = squeeze;
  return html`<div class="lying ${side}" role="group" aria-label=${spotName(side)}>
    <div class="row">
      ${squeeze[`${side}_cards`].map((card, slot) =>
        card
          ? html`<${Card} card=${card} />`
          : html`<div class="face-down ${turn?.side === side && turn.slot === slot ? "taken" : ""}" role="img" aria-label=${squeezeWords().faceDown}><${CardBack} /></div>`,
      )}
    </div>
    <div class="score">
      <span class="side-name">${spotName(side)}</span>
      <span class="total" title=${fill(words.totalOf, spotName(side))}>${squeeze[`${side}_total`]}</span>
    </div>
  </div>`;
}
