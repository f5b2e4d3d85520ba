// What has lately happened to a table, for as long as each thing is news.

const HANDS_TO_TELL_OF_A_RESTORE = 3;
const ANNOUNCEMENT_MS = 10_000;
const MOST_ANNOUNCEMENTS = 3;

/** @typedef {Pick<Wire.Announcement, "what" | "player_id" | "name" | "amount"> & { title?: string }} Announced */

/** A shoe's id jumps ahead of its count at each restore or failover.
 * @param {{ shoe: number, shoe_ordinal?: number | null }} view */
const shoeIdsSkipped = ({ shoe, shoe_ordinal }) => shoe - (shoe_ordinal ?? shoe);

/** @type {Record<string, string>} */
const SAME_SUBJECT = {
  unlocked: "locked",
  resumed: "paused",
  reopened: "closing",
  admitted: "banned",
  contest: "new_game",
};

/** @param {Announced} later @param {Announced} earlier */
function outdates(later, earlier) {
  const [now, before] = [later, earlier].map(({ what }) => SAME_SUBJECT[what] ?? what);
  return now === before && now !== "grant" && later.player_id === earlier.player_id;
}

export class Lately {
  /** The host's latest changes, each for a moment. @type {Announced[]} */
  announcements = [];
  /** The latest end of a shoe that this page saw. @type {Wire.ShoeEnded | null} */
  ended = null;
  /** The change of shoe, until the new one has a result.
   * @type {{ burn?: Wire.ShoeStarted["burn"], reason?: string } | null} */
  shuffle = null;
  /** A restore or a failover, for a few hands. `undone`: it took back a hand that this page showed.
   * @type {{ undone: boolean } | null} */
  restore = null;
  #handsSinceRestore = 0;
  #heardOfNextGame = false;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** Views are compared because the events between them may have been missed.
   * @param {import("./pacer.js").Beat} beat @param {Wire.Snapshot} before @param {Wire.Snapshot} after */
  follow(beat, before, after) {
    if (beat.type === "announcement") this.#announce(beat);
    if (beat.type === "shoe_ended") this.ended = beat;

    if (after.shoe !== before.shoe) {
      const ended = this.ended?.shoe === before.shoe ? this.ended : null;
      // A shoe that was set aside unplayed is no news, but why the one before it ended still is.
      const reason = ended?.for_cut ? this.shuffle?.reason : ended?.reason;
      this.shuffle = { reason, burn: beat.type === "shoe_started" ? beat.burn : null };
    }
    if (after.result?.shoe === after.shoe) this.shuffle = null;

    const undone = (after.result?.round ?? 0) < (before.result?.round ?? 0);
    if (undone || shoeIdsSkipped(after) !== shoeIdsSkipped(before)) {
      this.restore = { undone: undone || (this.restore?.undone ?? false) };
      this.#handsSinceRestore = 0;
    } else if (after.result?.round !== before.result?.round) this.#handsSinceRestore += 1;
    if (this.#handsSinceRestore >= HANDS_TO_TELL_OF_A_RESTORE) this.restore = null;

    if (after.wallet !== before.wallet) {
      const unheard = after.wallet && !this.#heardOfNextGame && !this.restore;
      if (unheard) this.#announce({ what: "game_began" });
      this.#heardOfNextGame = false;
    }
  }

  /** @param {Announced} news */
  #announce(news) {
    this.#heardOfNextGame ||= news.what === "new_game" || news.what === "contest";
    const current = this.announcements.filter((earlier) => !outdates(news, earlier));
    this.announcements = [...current, news].slice(-MOST_ANNOUNCEMENTS);
    setTimeout(() => {
      this.announcements = this.announcements.filter((one) => one !== news);
      this.#changed();
    }, ANNOUNCEMENT_MS);
  }
}
