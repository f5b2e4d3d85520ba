"""A round played and read back in Firefox and in WebKit. `make browsers` runs it."""

import pytest

from tests.web.engines import firefox, webkit
from tests.web.tables import BANKER_7_TO_4

FITS = "document.documentElement.scrollWidth <= innerWidth"
MARK_IS_DRAWN = "document.querySelector('.big .mark').getBoundingClientRect().width > 5"


@pytest.mark.table(hands=[BANKER_7_TO_4] * 2)
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_every_page_works(own_table, tmp_path, engine):
    with engine(tmp_path) as ada:
        ada.goto(own_table.server.url)
        assert ada.evaluate(FITS)
        ada.click(f'a[href="/table/{own_table.name}"]')
        ada.click("dialog input")
        ada.type("Ada\n")
        ada.sees(".balance", "$1,000")
        ada.click('[data-chip="100"]')
        ada.click(".spot.banker")
        ada.sees(".balance", "$900")
        ada.click(".deal")
        ada.sees(".balance", "$1,095")
        ada.sees(".verdict", "Verified")
        assert ada.evaluate(FITS)

        ada.goto(own_table.url("board"))
        ada.sees(".last-hand", "Banker wins 7 to 4")
        assert ada.evaluate(f"{FITS} && {MARK_IS_DRAWN}")
        ada.click('a[href^="/history/"]')
        ada.sees(".hand-list .own", "+$95")
        assert ada.evaluate(FITS)
        ada.click(".hand-list a")
        ada.sees(".verdict", "Verified")
        ada.sees(".bottom-line", "$1,095")
        assert ada.evaluate(FITS)
