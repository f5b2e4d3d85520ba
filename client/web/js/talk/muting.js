// Whom this reader has muted, kept between visits.

import { useState } from "../../vendor/preact.js";
import { recall, remember } from "../memory.js";

const MOST_MUTED = 200;

export function useMuting() {
  const [all, setAll] = useState(() => recall("chat.muted") !== null);
  const [players, setPlayers] = useState(() => recall("chat.mutedPlayers")?.split(" ") ?? []);
  return {
    all,
    players,
    toggleAll() {
      remember("chat.muted", all ? null : "yes");
      setAll(!all);
    },
    /** @param {string[]} ids */
    choose(ids) {
      const kept = ids.slice(-MOST_MUTED);
      remember("chat.mutedPlayers", kept.join(" ") || null);
      setPlayers(kept);
    },
  };
}
