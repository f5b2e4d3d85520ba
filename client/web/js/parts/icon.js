// Line icons on a 24-unit square.

import { html } from "../../vendor/preact.js";

const SPEAKER = "M4 9.5v5h3.5L12 19V5L7.5 9.5Z";
const SHIELD = "M12 3 5 6v5.5c0 4.5 3 7.5 7 9.5 4-2 7-5 7-9.5V6Z";
const CIRCLE = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z";

const ICONS = {
  back: "m14.5 5-7 7 7 7",
  open: "m7 10 5 5 5-5",
  next: "m9.5 6 6 6-6 6",
  results: "M4 4v16h16M8 15l3.5-4.5 3 2.5L19.5 7",
  rename: "m4 20 1-4.5L16 4.5 19.5 8 8.5 19ZM13.5 7l3.5 3.5",
  device: "M8 3h8a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H8a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1ZM11 18h2",
  wayBack: "M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM11.3 12.3 19 4.5M16 7.5l3 3",
  signOut: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  close: "m6 6 12 12M18 6 6 18",
  rules: `${CIRCLE}M9.5 9.5a2.5 2.5 0 1 1 3.8 2.1c-.9.6-1.3 1-1.3 2M12 16.8v.2`,
  history: `${CIRCLE}M12 7v5l3.5 2`,
  players:
    "M9 5a3.2 3.2 0 1 0 0 6.4A3.2 3.2 0 0 0 9 5ZM3 19c0-6 12-6 12 0M16 5.5a3 3 0 0 1 0 5.5M18 14.8c2 .7 3 2.2 3 4.2",
  invite: "M4 4h6v6H4ZM14 4h6v6h-6ZM4 14h6v6H4ZM14 14h2.5v2.5H20V20M14 20h2.5M20 13.5v.1",
  host: "M4.5 16 3 7l5.5 4L12 5l3.5 6L21 7l-1.5 9ZM5 19.5h14",
  loud: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6.5a8 8 0 0 1 0 11`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  sealed: SHIELD,
  verified: `${SHIELD}M9 12l2.2 2.2L15 10`,
  failed: `${SHIELD}M12 8v5M12 16v.2`,
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  rebet: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 14",
  double: "m3 11 6 7m0-7-6 7M13 9c0-5 7.5-5 7.5-.5C20.5 12 13 14 13 18h8",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  tables: "M3.5 5h7v5.5h-7ZM13.5 5h7v5.5h-7ZM3.5 13.5h7V19h-7ZM14 16.2h7m-2.8-2.8 2.8 2.8-2.8 2.8",
  beside: "M4 5h7v14H4ZM17.5 8.5v7M14 12h7",
  board: "M3 5h18v11H3ZM8 20h8M12 16v4",
  more: "M12 5a.8.8 0 1 0 .01 0M12 11.2a.8.8 0 1 0 .01 0M12 17.4a.8.8 0 1 0 .01 0",
  talk: "M4 5h16v11h-8l-5 4v-4H4ZM9 9v.2M15 9v.2M9 12c1.5 1.5 4.5 1.5 6 0",
  tick: "m5 12.5 4.5 4.5L19 7.5",
};

/** @param {{ name: keyof typeof ICONS }} props */
export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
