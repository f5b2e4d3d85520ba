// /board/T

import { html } from "../../vendor/preact.js";
import { mount } from "../mount.js";
import { Backers } from "../parts/backers.js";
import { Company } from "../parts/company.js";
import { Countdown } from "../parts/countdown.js";
import { CutMark, Cutting } from "../parts/cut.js";
import { CardSourceBanner, Doorway, OfflineBanner, TableTitle, TopBar } from "../parts/frame.js";
import { Hands, heldInResult, heldInView } from "../parts/hands.js";
import { Icon } from "../parts/icon.js";
import { JoinCode } from "../parts/join-code.js";
import { namedIn } from "../parts/names.js";
import { LiveOdds } from "../parts/odds.js";
import { OnDemand, withStyles } from "../parts/on-demand.js";
import { AskRoad, Counts, Roads } from "../parts/roads.js";
import { FailureBanner, VerifiedMark } from "../parts/verdict.js";
import { hasTvPass, linkTo } from "../place.js";
import { stayAwake } from "../stay-awake.js";
import { Connection } from "../wire/connection.js";
import { Feed } from "../wire/feed.js";
import { announcementInWords } from "../words/announcements.js";
import { limits } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import {
  correctionNews,
  dealersCall,
  resultInView,
  resultInWords,
  shoeName,
  spotName,
  tableNews,
} from "../words/phrases.js";

const loadContest = async () =>
  (await withStyles("contest", import("../contest/on-board.js"))).ContestBoard;

const redraw = mount(page, () => `${feed.title} · ${words.scoreboard}`);
const connection = new Connection({
  opened: () => feed.join(),
  lost: () => feed.lost(),
  changed: redraw,
  news: (news) => feed.receive(news),
});
/** @type {Feed} */
const feed = new Feed(connection, redraw);

stayAwake();

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

function page() {
  const { view, barred } = feed;
  if (hasTvPass && (barred === "invite_changed" || barred === "bad_invite"))
    return html`<${Doorway} barred="tv_dropped"><a class="button primary" href="/tv">${words.newTvCode}</a><//>`;
  if (!view || barred)
    return html`<${OfflineBanner} connection=${connection} /><${Doorway} barred=${barred} />`;
  const { rules, counts } = view;
  const winner = feed.live && resultInView(view)?.winner;
  const news = tableNews(feed);
  const announced = feed.lately.announcements.map((one) =>
    announcementInWords(one, namedIn(feed.pool)),
  );
  const last = view.phase === "dealing" || view.phase === "result" ? null : view.result;
  const outlivesRealCards = last?.entered_by && feed.check.mark !== "entered";
  /** @param {Wire.Side} side */
  const held = (side) => (last ? heldInResult(last, side) : heldInView(view, feed.turning, side));
  return html`
    <${TopBar} title=${html`<${TableTitle} title=${feed.title} />`}>
      <p class="facts">
        ${rules.on_tie === "lose" && html`<b class="down">${words.tiesLoseBrief}</b>`}
        ${view.locked && html`<b>${words.locked}</b>`}
        <span>${words.limits} <b>${limits(rules)}</b></span>
        <span>${shoeName(view)}</span>
        ${view.hand > 0 && html`<b>${fill(words.handNumber, view.hand)}</b>`}
        <${CutMark} shoe=${view} pool=${feed.pool} />
        <${VerifiedMark} mark=${feed.check.mark} />
      </p>
      <a class="tool" href=${linkTo("history")} title=${words.history} aria-label=${words.history}><${Icon} name="history" /></a>
      ${document.fullscreenEnabled && html`<button class="tool" title=${words.fullScreen} onClick=${toggleFullScreen}><${Icon} name="expand" /></button>`}
    <//>
    <div class="banners">
      <${FailureBanner} failure=${feed.check.failure} />
      ${rules.scripted && html`<${CardSourceBanner} rules=${rules} />`}
      <${OfflineBanner} connection=${connection} />
    </div>
    <main class="board" data-phase=${feed.live ? view.phase : "offline"} data-round=${view.round}
      data-squeeze=${feed.live && view.squeeze ? "" : undefined} data-contest=${view.contest && (feed.showsPodium ? "podium" : "play")}>
      <section class="stage baize">
        <div class="dealer">
          ${feed.live && html`<${Countdown} view=${view} clock=${connection} />`}
          <p class="call ${winner ? `announced ${winner}` : ""}" role="status">${feed.live ? dealersCall(view) : words.notLive}</p>
        </div>
        <${Hands} held=${held} />
        <p class="last-hand">${last && `${words.lastHand} · ${resultInWords(last)}`}${outlivesRealCards && ` · ${words.entered}`}</p>
      </section>
      <${Backers} feed=${feed} view=${view} />
      ${view.contest && html`<${OnDemand} load=${loadContest} online=${feed.live} feed=${feed} connection=${connection} />`}
      <section class="figures">
        <${Counts} counts=${counts} />
        <ul class="extras">
          ${
            /** @type {const} */ (["player_pair", "banker_pair", "natural"]).map(
              (kind) => html`<li>${spotName(kind)} <b>${counts[kind]}</b></li>`,
            )
          }
        </ul>
      </section>
      <section class="outlook"><${AskRoad} ask=${view.roads.ask} /><${LiveOdds} odds=${feed.odds} /></section>
      <${JoinCode} connection=${connection} feed=${feed} />
      <${Roads} roads=${view.roads} inPlay />
      <${Cutting} feed=${feed} clock=${connection} />
      <p class="news ${news.length ? "" : "aloft"}" role="status">${[...correctionNews(view), ...announced, ...news].join("\n")}</p>
    </main>
    <${Company} feed=${feed} connection=${connection} />`;
}
