// One table as it is shown: its view, its pool, its odds, and the check of each hand.

import { dropInvite, place } from "../place.js";
import { words } from "../words/language.js";
import { Lately } from "./lately.js";
import { LiveCheck } from "./live-check.js";
import { Pacer } from "./pacer.js";
import { apply } from "./view.js";

const REOPENED_POLL_MS = 10_000;
const MOST_TALK = 20;

export class Feed {
  /** @type {Wire.Snapshot | null} */
  view = null;
  /** @type {Wire.Pool | null} */
  pool = null;
  /** Why the table cannot be shown: an error code, `table_closed` or `invite_changed`.
   * @type {string | null} */
  barred = null;
  /** Whether the newest card is still face down. */
  turning = false;
  lately = new Lately(() => this.#changed());
  /** Counts, for those who read something again when they rise. */
  changesHeard = 0;
  invitesChanged = 0;
  knocksDeclined = 0;
  /** Whether this page cuts and squeezes when it is asked to. */
  takesTurns = false;
  /** The latest reactions and chat. @type {Wire.Talk[]} */
  talk = [];
  /** @type {(news: Wire.Peeled) => void} */
  onPeel = () => {};
  /** The cut, while it is shown going in. @type {Wire.ShoeCut | null} */
  cutMade = null;
  /** Hears each piece of news as it arrives, before it is shown. @type {(news: Wire.News) => void} */
  onArrival = () => {};
  check = new LiveCheck(
    (round) => this.#connection.insist("get_round", { ...place, round }),
    () => this.#changed(),
  );
  pacer = new Pacer((beat) => this.#show(beat));
  #joined = false;
  /** @type {Wire.Leaderboard | undefined} */
  #leaderboard;
  /** @type {Wire.Place | undefined} */
  #place;
  /** @type {Wire.Odds | null} */
  #odds = null;
  #connection;
  #changed;

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {(beat?: import("./pacer.js").Beat) => void} changed
   */
  constructor(connection, changed) {
    this.#connection = connection;
    this.#changed = changed;
    // Nobody is told when a closed table is reopened.
    setInterval(
      () => this.barred === "table_closed" && !document.hidden && this.join(),
      REOPENED_POLL_MS,
    );
  }

  async join() {
    const wishes = { can_cut: this.takesTurns, can_squeeze: this.takesTurns, odds: true };
    const reply = await this.#connection.insist("join", { ...place, ...wishes });
    if (reply.type === "snapshot") return this.receive(reply);
    // A spectator who is refused a seat would otherwise go on being sent the table.
    if (reply.code === "table_locked" && this.#joined) this.#connection.ask("leave", place);
    const closed = reply.code === "no_such_table" && (await this.#hasHistory());
    if (reply.code !== "offline") this.#bar(closed ? "table_closed" : reply.code);
    this.#changed();
  }

  get title() {
    return this.view?.title ?? words.table;
  }

  async #hasHistory() {
    const reply = await this.#connection.insist("get_history", { ...place, limit: 1 });
    return reply.type === "history";
  }

  /** @param {string} why */
  #bar(why) {
    this.barred = why;
    // Whatever lets this page back in outdates them, and is announced before it returns.
    this.lately.announcements = [];
    this.#joined = false;
  }

  lost() {
    this.#joined = false;
    this.#changed();
  }

  /** @param {Wire.News} news */
  receive(news) {
    this.onArrival(news);
    if (news.type === "peeled") return this.onPeel(news);
    if (news.type === "talk") {
      this.talk = [...this.talk, news].slice(-MOST_TALK);
      return this.#changed();
    }
    // News of the door does not wait for the cards.
    if (news.type !== "removed" && news.type !== "knocked" && news.type !== "knock_answered")
      return this.pacer.add(news);
    if (news.table !== place.table) return;
    if (news.type === "removed") this.#bar(news.reason === "invite" ? "invite_changed" : "banned");
    else if (news.type === "knocked") this.changesHeard += 1;
    else if (news.allowed) this.join();
    else this.knocksDeclined += 1;
    this.#changed();
  }

  /** Whether the view is current, rather than left over from before a fault. */
  get live() {
    return this.#joined && this.#connection.live;
  }

  /** The leaders of the contest in view. */
  get leaderboard() {
    return this.#leaderboard?.contest === this.view?.contest?.number
      ? this.#leaderboard
      : undefined;
  }

  /** This player's place in it, if they are an entrant. */
  get place() {
    return this.#place?.contest === this.view?.contest?.number ? this.#place : undefined;
  }

  /** Whether a contest's last hand has had its moment, and its final ranking is here.
   * The next game's cut comes while the view still has this one. */
  get showsPodium() {
    const { phase, contest, cut_wanted } = this.view ?? {};
    if (phase !== "paused" || cut_wanted?.ceremony) return false;
    return Boolean(contest?.outcome) && this.leaderboard?.played === contest?.played;
  }

  /** The pool, if it is of a round in play. */
  get staked() {
    const idle = this.view?.phase === "paused" || this.view?.phase === "waiting";
    return !idle && this.pool?.round === this.view?.round ? this.pool : null;
  }

  /** `live` is there only for a shoe that has a hand to come. During a pause, the host may end it. */
  get odds() {
    const [odds, view] = [this.#odds, this.view];
    if (!odds || !view || view.rules.reshuffle === "every_hand") return odds;
    const lastHandDealt = view.last_hand && view.result?.round === view.round;
    const over = odds.shoe !== view.shoe || lastHandDealt || this.lately.ended?.shoe === view.shoe;
    return over || view.phase === "paused" ? { ...odds, live: null } : odds;
  }

  /** @param {import("./pacer.js").Beat} beat */
  #show(beat) {
    const before = this.view;
    if (beat.type === "snapshot") {
      this.check.snapshot(this.view, beat);
      this.view = beat;
      this.pool = beat.pool ?? null;
      [this.#leaderboard, this.#place] = [beat.leaderboard, beat.place];
      this.barred = null;
      this.changesHeard += 1;
      this.#joined = true;
    } else if (beat.type === "pool") {
      this.pool = beat;
    } else if (beat.type === "odds") {
      this.#odds = beat;
    } else if (beat.type === "leaderboard") {
      this.#leaderboard = beat;
    } else if (beat.type === "place") {
      this.#place = beat;
    } else if (beat.type === "announcement") {
      this.#takeChange(beat);
    } else if ("seq" in beat && this.view) {
      this.check.event(beat);
      this.view = apply(this.view, beat);
      if (beat.type === "table_closed") this.barred = beat.type;
    }
    if (before && this.view) this.lately.follow(beat, before, this.view);
    this.turning = beat.type === "card";
    this.cutMade = beat.type === "cut_made" ? beat.cut : null;
    if (beat.type === "snapshot") this.#askOdds();
    this.#changed(beat);
  }

  /** @param {Wire.Announcement} news */
  #takeChange(news) {
    const { what, title, owner, locked, chat, squeezes, dealer_id } = news;
    if (this.view)
      this.view = {
        ...this.view,
        title,
        owner: owner ?? undefined,
        locked,
        chat,
        squeezes,
        dealer_id,
      };
    this.changesHeard += 1;
    if (what === "invite") {
      dropInvite();
      this.invitesChanged += 1;
    }
  }

  /** The table sends them after each hand, so only a snapshot needs this. */
  async #askOdds() {
    const known = this.#odds;
    const reply = await this.#connection.insist("get_odds", place);
    if (this.#odds !== known) return;
    this.#odds = reply.type === "odds" ? reply : known && { ...known, live: null };
    this.#changed();
  }
}
