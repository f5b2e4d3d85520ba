// A table's settings, as both the form that starts one and the owner's panel ask for them.

import { html, useEffect, useState } from "../../vendor/preact.js";
import { WINNERS } from "../parts/roads.js";
import { percent } from "../words/figures.js";
import { fill, lookUp, words } from "../words/language.js";
import { ownerWords } from "../words/owner.js";
import { spotName, termsInBrief } from "../words/phrases.js";
import { Amount, Pills, Switch } from "./controls.js";

/**
 * @typedef {Partial<Wire.TableChoices>} Edits
 * @typedef {{ settings: Wire.TableChoices, options: Wire.TableOptions,
 *   change: (edits: Edits) => void }} FieldProps
 */

/** In order, under the title. What a field passes to `change` is sent as `settings`. */
const FIELDS = [Cards, RuleSet, Money, Pace, Squeeze];

const MAX_TITLE_LENGTH = 60;

/** @param {import("../wire/connection.js").Connection} connection */
export function useTableOptions(connection) {
  const [options, setOptions] = useState(/** @type {Wire.TableOptions | null} */ (null));
  useEffect(() => {
    if (options || !connection.live) return;
    connection
      .insist("get_table_options")
      .then((reply) => reply.type === "error" || setOptions(reply));
  }, [connection.live]);
  return options;
}

/** @param {{ title: string, onChange: (title: string) => void }} props */
export function TitleField({ title, onChange }) {
  const { tableTitle, titleExample } = ownerWords();
  return html`<label>${tableTitle}
    <input name="title" required autofocus autocomplete="off" dir="auto" maxlength=${MAX_TITLE_LENGTH} placeholder=${titleExample}
      value=${title} onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => onChange(event.currentTarget.value)} />
  </label>`;
}

/** @param {{ base: Wire.TableChoices, edits: Edits, options: Wire.TableOptions, onChange: (edits: Edits) => void }} props */
export function SettingsFields({ base, edits, options, onChange }) {
  /** @type {FieldProps} */
  const props = {
    settings: { ...base, ...edits },
    options,
    change: (more) => onChange({ ...edits, ...more }),
  };
  return FIELDS.map((Field) => html`<${Field} ...${props} />`);
}

/** @param {FieldProps} props */
function Cards({ settings: { dealer, abandon_seconds }, change }) {
  const { cards, dealers, realCardsHint } = ownerWords();
  return html`<${Pills} label=${cards} options=${Object.entries(dealers)} value=${dealer} onChange=${(/** @type {string} */ dealer) => change({ dealer })} />
    ${dealer === "owner" && html`<p class="aside">${fill(realCardsHint, abandon_seconds)}</p>`}`;
}

/** @param {FieldProps} props */
function RuleSet({ settings, options, change }) {
  const named = (/** @type {string} */ name) =>
    options.rule_sets.find(({ rules }) => rules.name === name);
  const chosen = named(settings.rules);
  /** A maximum that somebody chose outlasts a change of rule set. @param {string} rules */
  function choose(rules) {
    const untouched = settings.max_bet === chosen?.rules.max_bet;
    change({ rules, max_bet: (untouched && named(rules)?.rules.max_bet) || settings.max_bet });
  }
  const names = options.rule_sets.map(({ rules: { name } }) => [
    name,
    lookUp(ownerWords().ruleSets, name),
  ]);
  return html`<${Pills} label=${words.rules} options=${names} value=${settings.rules} onChange=${choose} />
    ${chosen && html`<${Edges} ...${chosen} />`}`;
}

/** @param {Wire.RuleSetOption} option */
function Edges({ rules, odds }) {
  return html`<div class="edges baize" aria-live="polite">
    <p>${rules.on_tie === "lose" && html`<b class="down">${words.tiesLoseBrief}</b> · `}${termsInBrief(rules).join(" · ")}</p>
    <dl title=${words.edgeNote}>
      <div><dt>${words.houseEdge}</dt><dd class="aside">${ownerWords().edgeStake}</dd></div>
      ${WINNERS.map((spot) => html`<div class=${spot}><dt>${spotName(spot)}</dt><dd>${percent(odds[spot].house_edge, 2)}</dd></div>`)}
    </dl>
  </div>`;
}

/** @param {FieldProps} props */
function Money({ settings, change }) {
  const { minBet, maxBet, startingChips } = ownerWords();
  const least = Math.max(100, settings.min_bet);
  /** @param {"min_bet" | "max_bet" | "starting_balance"} key */
  const bound = (key) => ({
    cents: settings[key],
    onChange: (/** @type {number} */ cents) => change({ [key]: cents }),
  });
  return html`<div class="amounts">
    <${Amount} label=${minBet} ...${bound("min_bet")} />
    <${Amount} label=${maxBet} least=${least} ...${bound("max_bet")} />
    <${Amount} label=${startingChips} least=${least} step=${1} ...${bound("starting_balance")} />
  </div>`;
}

/** @param {Wire.TableChoices} settings */
const paceOf = ({ betting_seconds, card_seconds, result_seconds }) => ({
  betting_seconds,
  card_seconds,
  result_seconds,
});

/** @param {FieldProps} props */
function Pace({ settings, options, change }) {
  /** @type {Record<string, Edits>} */
  const paces = {
    relaxed: { betting_seconds: 45, card_seconds: 1.2, result_seconds: 6 },
    normal: paceOf(options.settings),
    fast: { betting_seconds: 10, card_seconds: 0.6, result_seconds: 3 },
  };
  const seconds = String(Object.values(paceOf(settings)));
  const current = Object.keys(paces).find((name) => String(Object.values(paces[name])) === seconds);
  // A program or the operator may have set any other.
  if (!current) paces.custom = paceOf(settings);
  const { pace, paceNames, secondsToBet } = ownerWords();
  const labels = Object.entries(paces).map(([name, { betting_seconds }]) => [
    name,
    html`${lookUp(paceNames, name)}<small>${fill(secondsToBet, betting_seconds)}</small>`,
  ]);
  return html`<${Pills} label=${pace} options=${labels} value=${current ?? "custom"} onChange=${(/** @type {string} */ name) => change(paces[name])} />`;
}

/** @param {FieldProps} props */
function Squeeze({ settings, change }) {
  if (settings.dealer === "owner") return null;
  const said = ownerWords();
  return html`<${Switch} label=${said.squeeze} hint=${said.squeezeHint} on=${Boolean(settings.squeeze)}
    onChange=${(/** @type {boolean} */ squeeze) => change({ squeeze })} />`;
}
