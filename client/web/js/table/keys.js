// Play from the keyboard. The rules card and docs/playing.md list these keys.

/** @type {Record<string, string>} */
const SPOT_KEYS = { p: "player", b: "banker", t: "tie" };

/** @param {import("./session.js").Session} session */
export function listenToKeys(session) {
  addEventListener("keydown", (event) => {
    const taken = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (taken || session.isDealer || document.querySelector("dialog, .doorway")) return;
    // The chat's field goes if the host switches it off, and the rest of a line must not be bets.
    if (event.target === document.body && document.querySelector(".talk")) return;
    const action = actionFor(session, event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** @param {import("./session.js").Session} session @param {KeyboardEvent} event */
function actionFor(session, event) {
  const { seat, gestures, feed } = session;
  const key = event.key.toLowerCase();
  const chip = feed.view?.chips[Number(key) - 1];
  const spot = SPOT_KEYS[key];
  const focused = document.activeElement?.closest(".spot")?.getAttribute("data-drop") ?? "";
  if (chip) return () => gestures.choose(chip);
  if (spot && !session.identity.player) return () => session.open("name");
  if (spot) return () => (event.shiftKey ? seat.takeBack(spot) : gestures.bet(spot));

  /** @type {Record<string, () => void>} */
  const actions = {
    delete: () => seat.takeBack(focused),
    backspace: () => seat.takeBack(focused),
    m: () => gestures.lift(focused),
    escape: () => gestures.cancel(),
    u: () => seat.undo(),
    c: () => seat.clear(),
    r: () => seat.rebet(),
    x: () => seat.double(),
    d: () => seat.deal(),
    h: () => session.open("history"),
    s: () => session.toggleSound(),
    "?": () => session.open("rules"),
  };
  return actions[key];
}
