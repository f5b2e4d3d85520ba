// Dealing from a keyboard, or a barcode reader that acts as one. docs/evening.md lists the keys.

// A reader ends each card with Enter, which must not confirm the hand.
const READERS_ENTER_MS = 300;

/** Returns a listener for `keydown`. @param {import("./card-entry.js").CardEntry} entry @param {() => void} goOn */
export function typist(entry, goOn) {
  let [previous, typedAt] = ["", -Infinity];
  return (/** @type {KeyboardEvent} */ event) => {
    const taken = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (taken || document.querySelector("dialog")) return;
    const key = event.key.toUpperCase();
    const onControl =
      event.target instanceof Element && event.target.closest("a, button, input, [tabindex]");
    if (key === "ENTER") {
      const endsCard = event.timeStamp - typedAt < READERS_ENTER_MS;
      if (onControl && !endsCard) return;
      if (!endsCard) goOn();
    } else if (key === "BACKSPACE") entry.stepBack();
    else if (key === "ESCAPE") entry.ask(null);
    else if (/^[0-9ATJQKCDHS]$/.test(key)) {
      if ("CDHS".includes(key)) entry.chooseSuit(key);
      else if (key === "1") entry.rank = "";
      else if (key !== "0" || previous === "1") entry.chooseRank(key === "0" ? "T" : key);
      [previous, typedAt] = [key, event.timeStamp];
    } else return;
    event.preventDefault();
  };
}
