// Play from the keyboard. The rules card and docs/playing.md list these keys.

import { fill, words } from "../words/language.js";
import { spotName } from "../words/phrases.js";

/** @type {Record<string, string>} */
const SPOT_KEYS = { p: "player", b: "banker", t: "tie" };

/** @param {import("./visit.js").Visit} visit */
export function listenToKeys(visit) {
  addEventListener("keydown", (event) => {
    const taken = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (taken || document.querySelector("dialog[open], .doorway")) return;
    const action = actionFor(visit, event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** @param {import("./visit.js").Visit} visit @param {KeyboardEvent} event */
function actionFor(visit, event) {
  const { seat, gestures, feed } = visit;
  const key = event.key.toLowerCase();
  const chip = feed.view?.chips[Number(key) - 1];
  const spot = SPOT_KEYS[key];
  const focused = document.activeElement?.closest(".spot")?.getAttribute("data-drop") ?? "";
  if (chip) return () => gestures.choose(chip);
  if (spot && !visit.identity.player) return () => visit.open("name");
  if (spot) return () => (event.shiftKey ? seat.takeBack(spot) : gestures.bet(spot));

  /** @type {Record<string, () => void>} */
  const actions = {
    delete: () => seat.takeBack(focused),
    backspace: () => seat.takeBack(focused),
    m: () => {
      if (!seat.canBet || !seat.stakes[focused]) return;
      gestures.lifted = focused;
      visit.tell(fill(words.moving, spotName(focused)));
    },
    escape: () => gestures.cancel(),
    u: () => seat.undo(),
    c: () => seat.clear(),
    r: () => seat.rebet(),
    x: () => seat.double(),
    d: () => seat.deal(),
    h: () => visit.open("history"),
    s: () => visit.toggleSound(),
    "?": () => visit.open("rules"),
  };
  return actions[key];
}
