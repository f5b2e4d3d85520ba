// Opening the websocket, which early.js does for the first one while the scripts are on their way.

export const openSocket = () =>
  new WebSocket(`${location.origin.replace("http", "ws")}/ws`, "baccarat.v1.json");

/** A socket that is opening, or already open. */
export function takeSocket() {
  const early = window.earlySocket;
  window.earlySocket = undefined;
  return early && early.readyState <= WebSocket.OPEN ? early : openSocket();
}
