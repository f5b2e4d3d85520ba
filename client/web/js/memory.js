// What the browser keeps between visits. Where storage is blocked, the pages work without it.

/** @typedef {"localStorage" | "sessionStorage"} StorageName */

/** @param {string} key @param {StorageName} storage */
export function recall(key, storage = "localStorage") {
  try {
    return window[storage].getItem(`baccarat.${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} value @param {StorageName} storage */
export function remember(key, value, storage = "localStorage") {
  try {
    if (value === null) window[storage].removeItem(`baccarat.${key}`);
    else window[storage].setItem(`baccarat.${key}`, value);
  } catch {
    // It then lasts as long as the page.
  }
}

/** Call `listener` when another tab remembers something under `key`.
 * @param {string} key @param {(value: string | null) => void} listener */
export function watchOtherTabs(key, listener) {
  addEventListener("storage", (event) => {
    if (event.key === `baccarat.${key}`) listener(event.newValue);
  });
}
