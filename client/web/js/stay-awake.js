// Keeps the screen on where the browser allows it.

const request = () => navigator.wakeLock?.request().catch(() => {});

/** The browser drops the lock whenever the tab is hidden. Returns a function that stops renewing it. */
export function stayAwake() {
  request();
  document.addEventListener("visibilitychange", request);
  return () => document.removeEventListener("visibilitychange", request);
}
