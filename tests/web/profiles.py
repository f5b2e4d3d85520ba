"""Browser profiles, wiped between tests and used again.

A new profile starts a process, which must fetch and compile every script and font afresh.
"""

from urllib.parse import urlsplit

from tests.web.visitor import LAPTOP, PHONE, Visitor

# Playwright's clock cannot be taken out of a profile again.
_HAS_REAL_CLOCK = "() => Date.now.toString().includes('[native code]')"


class Profiles:
    def __init__(self, browser):
        self._browser = browser
        self._idle = []
        self._lent = {}

    async def lend(self, brand_new=False, **options):
        """A visitor at a blank tab, in a profile that nobody else has and with nothing stored."""
        options = {**LAPTOP, **options}
        if brand_new or options not in (LAPTOP, PHONE):
            return await Visitor.create(self._browser, **options)
        if profile := next((one for one in self._idle if one.options == options), None):
            self._idle.remove(profile)
            await profile.wipe()
        else:
            profile = _Profile(await Visitor.create(self._browser, **options), options)
        visitor = await profile.blank.new_tab()
        self._lent[visitor] = profile
        return visitor

    async def take_back(self, visitor):
        profile, context = self._lent.pop(visitor, None), visitor.page.context
        if profile and await profile.blank.page.evaluate(_HAS_REAL_CLOCK):
            for tab in context.pages[1:]:
                await tab.close()
            self._idle.append(profile)
        else:
            await context.close()


class _Profile:
    """Its blank first tab stays open, to keep the process that the other tabs share."""

    def __init__(self, blank, options):
        self.blank, self.options = blank, options
        self._origins = set()
        blank.page.context.on("framenavigated", self._note_origin)

    async def wipe(self):
        inspector = await self.blank.page.context.new_cdp_session(self.blank.page)
        while self._origins:
            stored = {"origin": self._origins.pop(), "storageTypes": "cookies,local_storage"}
            await inspector.send("Storage.clearDataForOrigin", stored)
        await inspector.detach()
        self.blank.complaints.clear()

    def _note_origin(self, frame):
        if (address := urlsplit(frame.url)).scheme == "http":
            self._origins.add(f"http://{address.netloc}")
