// What the browser keeps between visits. Where storage is blocked, the pages work without it.

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`baccarat.${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} value */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`baccarat.${key}`);
    else localStorage.setItem(`baccarat.${key}`, value);
  } catch {
    // It then lasts as long as the page.
  }
}
