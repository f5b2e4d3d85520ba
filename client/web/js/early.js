// The build puts this in each page's head. It starts what would otherwise wait for the main script.

import { openSocket } from "./wire/socket.js";
import { preferredLanguage } from "./words/languages.js";

const RELOAD_MS = 3000;

window.earlySocket = openSocket();
// The main script asks for the same file, and deals with a failure.
import(WORD_FILES[preferredLanguage().file]).catch(() => {});
// In a rolling upgrade, one server may send the page and another lack its script or its styles.
addEventListener(
  "error",
  ({ target }) => {
    const vital = target instanceof Element && target.matches("script, link[data-vital]");
    if (vital) setTimeout(() => location.reload(), RELOAD_MS);
  },
  true,
);
