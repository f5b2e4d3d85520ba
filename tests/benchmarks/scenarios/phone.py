"""How long each page takes to show its subject in Chromium, over a phone's line.

A first visit has an empty cache. A return has the cache and a remembered player, but no connection.
"""

import asyncio
import json

from playwright.async_api import async_playwright

from tests.benchmarks.contenders import OPEN_WINDOW_SECONDS, OURS
from tests.benchmarks.processes import TrialFailed
from tests.benchmarks.throttle import Throttle
from tests.harness.raw import RawClient
from tests.web.tables import play_hands
from tests.web.visitor import PHONE, Visitor, launch_chromium

TITLE = "Pages on a phone (150 ms, 1.6 Mbit/s)"
CONTENDERS = (OURS,)
MOST_REPEATS = 1

ROUND_TRIP_SECONDS = 0.15
BITS_PER_SECOND = 1_600_000
HANDS = 40
# Each page's address, and what is there once it is of use.
PAGES = {
    "table": ("/table/t0", '[data-phase="betting"] .spot'),
    "lobby": ("/", ".listing"),
    "board": ("/board/t0", ".roads svg"),
    "history": ("/history/t0", ".hand-list li"),
    "round": ("/round/t0/20", ".verdict"),
    "contest": ("/contest/t0", "main:not(.doorway), .doorway nav"),
    "tables": ("/tables", ".vacant"),
    "tv": ("/tv", "main"),
}

_WATCH = """window.shown = new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (!document.querySelector(%s)) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() / 1000)));
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  setTimeout(() => resolve(null), 30000);
});"""


def trial(rig, plan):
    rig.start(betting_seconds=OPEN_WINDOW_SECONDS, card_seconds=0, result_seconds=0)
    return asyncio.run(_measure(rig.server))


async def _measure(server):
    dealer = await RawClient.connect(server.url)
    await play_hands(dealer, await dealer.sit("t0"), HANDS, "t0")
    await dealer.socket.close()
    player = {key: dealer.welcome[key] for key in ("token", "player_id", "name")}
    line = Throttle(server.port, ROUND_TRIP_SECONDS, BITS_PER_SECOND)
    figures = {}
    async with line, async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        for name, (path, subject) in PAGES.items():
            visitor = await Visitor.create(browser, **PHONE)
            await visitor.page.context.add_init_script(_WATCH % json.dumps(subject))
            for visit in ("first", "return"):
                costs = await _load(visitor.page, line, path)
                figures[f"{name}_{visit}_seconds"] = costs.pop("seconds")
                if name == "table":
                    figures |= {f"table_{visit}_{what}": cost for what, cost in costs.items()}
                await _leave(visitor.page, player)
            await visitor.page.context.close()
            if visitor.complaints:
                raise TrialFailed(f"{path} logged errors: {visitor.complaints}")
    return figures


async def _load(page, line, path):
    await line.reset()
    await page.goto(line.url + path, wait_until="commit")
    if (seconds := await page.evaluate("shown")) is None:
        raise TrialFailed(f"{path} did not show its subject")
    counts = {"requests": line.requests, "connections": line.connections}
    return {"seconds": seconds, **counts, "kib": line.bytes_down / 1024}


async def _leave(page, player):
    await page.evaluate("(player) => localStorage['baccarat.player'] = player", json.dumps(player))
    await page.evaluate("document.fonts.ready")
    await page.goto("about:blank")
