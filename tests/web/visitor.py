"""Someone at a browser, with a mouse or a finger."""

import shutil

from playwright.async_api import expect

# A made-up name for the loopback address gives an origin that is not a secure context.
LAN_HOST = "games-night.test"
LAN_SITE = f'allowed_origins = ["http://{LAN_HOST}"]\n'

# The headless shell opens a page for half the processor time that the whole browser takes.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "google-chrome")
_CHROMIUM_FLAGS = [
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    # With fewer processes, a page load takes about a tenth less processor time.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--num-raster-threads=1",
]

LAPTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

_REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP: ${event.violatedDirective} ${event.blockedURI}`));
"""


async def launch_chromium(playwright, *flags):
    chromium = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
    assert chromium, f"the browser tests need one of {_CHROMIUMS} on PATH"
    return await playwright.chromium.launch(
        executable_path=chromium, args=[*_CHROMIUM_FLAGS, *flags]
    )


def on_lan(url):
    """The same page as a phone would open it. The config must have `LAN_SITE`."""
    return url.replace("127.0.0.1", LAN_HOST)


class Visitor:
    def __init__(self, page, touch, complaints):
        self.page, self.touch, self.complaints = page, touch, complaints

    @classmethod
    async def create(cls, browser, **options):
        """Motion is reduced unless asked for, so that a round takes no time to show."""
        options = {**LAPTOP, "reduced_motion": "reduce", "locale": "en-US", **options}
        context = await browser.new_context(**options)
        context.set_default_timeout(30_000)
        await context.add_init_script(_REPORT_VIOLATIONS)
        complaints = []
        context.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        context.on("weberror", lambda failure: complaints.append(failure.error.stack))
        return cls(await context.new_page(), options.get("has_touch", False), complaints)

    async def new_tab(self, url=None):
        tab = Visitor(await self.page.context.new_page(), self.touch, self.complaints)
        if url:
            await tab.page.goto(url)
        return tab

    def forgive(self, text):
        """Drop the console errors so far that contain `text`: the test caused them."""
        self.complaints[:] = [line for line in self.complaints if text not in line]

    def __call__(self, selector, **filters):
        return self.page.locator(selector, **filters)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def spot(self, spot):
        return self(f".spot.{spot}")

    def chip(self, dollars):
        return self(f'[data-chip="{dollars}"]')

    async def sit(self, name="Ada"):
        """Sit once the table is awake. Any sooner, and it would change its shoe for a cut."""
        await self.sees_phase("betting")
        await self("dialog input").fill(name)
        await self.page.keyboard.press("Enter")
        await expect(self("dialog")).to_have_count(0)
        await self.sees_phase("betting")
        return self

    async def resize(self, width, height):
        """The roads measure their frames on one frame of the screen, and are drawn by the next."""
        await self.page.set_viewport_size({"width": width, "height": height})
        await self.page.evaluate(
            "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"
        )

    async def token(self):
        return await self.page.evaluate(
            "JSON.parse(localStorage['baccarat.player'] ?? null)?.token"
        )

    async def sees_phase(self, phase, round=None):
        in_round = f'[data-round="{round}"]' if round else ""
        await expect(self(f'[data-phase="{phase}"]{in_round}')).to_be_visible()

    async def has_stakes(self, **dollars):
        """Wait until exactly these stakes are on the felt, acknowledged."""
        for spot, amount in dollars.items():
            await expect(self(f".spot.{spot}:not(.pending) .stake .amount")).to_have_text(
                f"${amount:,}"
            )
        await expect(self(".stake")).to_have_count(len(dollars))
        await expect(self(".pending")).to_have_count(0)

    async def has_balance(self, text):
        await expect(self(".balance")).to_have_text(text)

    async def bet(self, spot, chip=5):
        await self.tap(self.chip(chip))
        await self.tap(self.spot(spot))

    async def deal(self):
        await self.tap(self(".deal"))

    async def tap(self, target):
        await (target.tap(force=True) if self.touch else target.click(force=True))

    async def drag(self, source, target):
        (x, y), (to_x, to_y) = await _centre(source), await _centre(target)
        path = [(x + (to_x - x) * step / 4, y + (to_y - y) * step / 4) for step in range(5)]
        if self.touch:
            return await self._stroke(path, seconds=0.2)
        await self.page.mouse.move(x, y)
        await self.page.mouse.down()
        await self.page.mouse.move(to_x, to_y, steps=4)
        return await self.page.mouse.up()

    async def slide(self, target, pixels):
        """Tap with a finger that moves a little."""
        x, y = await _centre(target)
        await self._stroke([(x, y), (x + pixels, y)], seconds=0.1)

    async def right_click(self, target):
        """With a finger, this is a press and hold."""
        if self.touch:
            await self._stroke([await _centre(target)], seconds=0.8)
        else:
            await target.click(button="right")

    async def scan(self, *codes):
        """Type as a barcode reader does. The keys share one time, however slowly they arrive."""
        keyboard = await self.page.context.new_cdp_session(self.page)
        now = await self.page.evaluate("Date.now() / 1000")
        for code in codes:
            for key, text in (*zip(code, code, strict=True), ("Enter", "\r")):
                stroke = {"key": key, "text": text, "timestamp": now}
                for kind in ("keyDown", "keyUp"):
                    await keyboard.send("Input.dispatchKeyEvent", {"type": kind, **stroke})
        await keyboard.detach()

    async def _stroke(self, path, seconds):
        """Touch along `path`. The events carry their own times, so nothing has to wait."""
        screen = await self.page.context.new_cdp_session(self.page)
        start = await self.page.evaluate("Date.now() / 1000") - seconds
        for step, (x, y) in enumerate(path):
            kind = "touchMove" if step else "touchStart"
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y}], "timestamp": start}
            await screen.send("Input.dispatchTouchEvent", touch)
        lift = {"type": "touchEnd", "touchPoints": [], "timestamp": start + seconds}
        await screen.send("Input.dispatchTouchEvent", lift)
        await screen.detach()


async def _centre(target):
    box = await target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
