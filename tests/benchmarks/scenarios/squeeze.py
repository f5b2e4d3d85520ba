"""How smoothly a card is peeled in Chromium, with each page's main thread slowed 4 times.

The squeezer peels by touch. For the others a program peels, so that only one page is ever drawing.
Chromium cannot slow the worker that paints the card. Figures are its or the page's, the worse.
"""

import asyncio
import math
import os
from itertools import count, pairwise

from playwright.async_api import async_playwright

from tests.benchmarks.contenders import OPEN_WINDOW_SECONDS, OURS
from tests.benchmarks.processes import CORES, TrialFailed
from tests.harness.raw import RawClient
from tests.web.visitor import Visitor, launch_chromium

TITLE = "The squeeze (CPU throttled 4x, no GPU)"
CONTENDERS = (OURS,)

THROTTLE = 4
FRAME_MS = 1000 / 60
# As often as a page sends its peel.
PEEL_SECONDS = 0.06
STROKE_SECONDS = 1
# From each edge and two corners, in widths of the card.
STROKES = ((-0.9, 0), (0, -1.2), (0.9, 0), (0, 1.2), (-0.8, -0.8), (0.8, 0.8))
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
TV = {"viewport": {"width": 1920, "height": 1080}}
# A court has the most to draw.
TABLE = {"cards": ["KH", "TS", "9D", "4C"], "squeeze": True, "squeeze_seconds": 120}

_COUNT_FRAMES = """() => {
  self.frameTimes = [];
  const note = (time) => frameTimes.push(time) && requestAnimationFrame(note);
  requestAnimationFrame(note);
}"""
# The painter resets its pen once for each picture.
_COUNT_BENDS = """() => {
  self.bends = 0;
  const pen = OffscreenCanvasRenderingContext2D.prototype;
  const { resetTransform } = pen;
  pen.resetTransform = function () {
    bends++;
    resetTransform.call(this);
  };
}"""


def trial(rig, plan):
    rig.start(3, betting_seconds=OPEN_WINDOW_SECONDS, card_seconds=0, **TABLE)
    cores = os.sched_getaffinity(0)
    # A browser draws on several threads, and Chromium throttles from one more.
    os.sched_setaffinity(0, CORES)
    try:
        return asyncio.run(_measure(rig.server))
    finally:
        os.sched_setaffinity(0, cores)


async def _measure(server):
    screens = {
        "squeezer": (PHONE, "table", _squeeze),
        "watcher": (PHONE, "table", _watch),
        "tv": (TV, "board", _watch),
    }
    figures = {}
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        for number, (name, (device, page, play)) in enumerate(screens.items()):
            visitor = await Visitor.create(browser, reduced_motion="no-preference", **device)
            await visitor.page.goto(f"{server.server.url}/{page}/t{number}")
            measured = await play(visitor, server, f"t{number}")
            figures |= {f"{name}_{what}": value for what, value in measured.items()}
            await visitor.page.context.close()
            if visitor.complaints:
                raise TrialFailed(f"the {name}'s page logged errors: {visitor.complaints}")
    return figures


async def _squeeze(visitor, _server, _table):
    await visitor.sit()
    await visitor.bet("player")
    await visitor.has_stakes(player=5)
    await visitor.deal()

    async def stroke(screen, card, dx, dy):
        x, y = dx * card["width"], dy * card["width"]
        gesture = {
            "x": card["x"] + (card["width"] - x) / 2,
            "y": card["y"] + (card["height"] - y) / 2,
            "xDistance": x,
            "yDistance": y,
            "speed": round(math.hypot(x, y) / STROKE_SECONDS),
            "gestureSourceType": "touch",
        }
        await screen.send("Input.synthesizeScrollGesture", gesture)

    return await _frames(visitor, stroke)


async def _watch(visitor, server, table):
    await visitor.sees_phase("betting")
    if visitor.touch:
        await visitor.button("Just watch").click()
    ada = await RawClient.connect(server.url)
    await ada.ask("login", name="Ada")
    await ada.ask("join", table=table, can_squeeze=True)
    await ada.bet(1, table=table, player=500)
    await ada.ask("ready", table=table, round=1)

    async def stroke(_screen, _card, dx, dy):
        for step in count(1):
            if (share := step * PEEL_SECONDS / STROKE_SECONDS) > 1:
                return
            fold = {"dx": round(100 * dx * share), "dy": round(100 * dy * share)}
            await ada.ask("peel", table=table, round=1, side="player", slot=0, fold=fold)
            await asyncio.sleep(PEEL_SECONDS)

    figures = await _frames(visitor, stroke)
    await ada.socket.close()
    return figures


async def _frames(visitor, stroke):
    page = visitor.page
    await visitor(".peeling").wait_for()
    await page.wait_for_timeout(1000)
    card = await visitor(".peeling").bounding_box()
    screen = await page.context.new_cdp_session(page)
    await screen.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    (painter,) = page.workers
    await painter.evaluate(_COUNT_BENDS)
    for thread in (page, painter):
        await thread.evaluate(_COUNT_FRAMES)
    for dx, dy in STROKES:
        await stroke(screen, card, dx, dy)
    painted, bends = await painter.evaluate("[frameTimes, bends]")
    if bends < len(painted) / 2:
        raise TrialFailed(f"the card moved in only {bends} of {len(painted)} frames")
    rates = _rate(painted), _rate(await page.evaluate("frameTimes"))
    return min(rates, key=lambda rate: rate["fps"])


def _rate(times):
    gaps = [after - before for before, after in pairwise(times)]
    dropped = sum(max(0, round(gap / FRAME_MS) - 1) for gap in gaps)
    return {"fps": 1000 * len(gaps) / sum(gaps), "dropped_frames": dropped}
