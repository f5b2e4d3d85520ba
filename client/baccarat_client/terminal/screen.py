"""The table's screen: what goes where, and what each key does."""

import asyncio
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from baccarat_client.terminal.bars import Alarm, DealKey, Key, Latest, Placard, Purse, Totals
from baccarat_client.terminal.company import Company, Log, Rail
from baccarat_client.terminal.dialogs import Help, NamePrompt, Sheet
from baccarat_client.terminal.hands import Call, Caption, Hand
from baccarat_client.terminal.palette import CHIPS
from baccarat_client.terminal.scoreboard import Scoreboard, Tally
from baccarat_client.terminal.slip import Slip
from baccarat_client.terminal.spots import MAIN_KEYS, SIDE_KEYS, SPOT_KEYS, Chip, MainSpot, SideSpot
from baccarat_client.terminal.visit import Visit

_LINES_IN_ASIDE = 20
_LAST_ANSWER_SECONDS = 2


class WatchScreen(Screen[None]):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (116, "wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "short"), (30, "roomy"), (37, "tall"), (42, "towering")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o,O", "others"),
        Binding("h,H", "history"),
        Binding("question_mark,f1", "help"),
        Binding("q,Q", "quit"),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self.visit = visit

    def compose(self) -> ComposeResult:
        visit = self.visit
        yield Placard(visit)
        with Horizontal(id="room"):
            with Vertical(id="table"):
                with Vertical(id="felt"):
                    yield Alarm(visit)
                    with Horizontal(id="hands"):
                        yield from (Hand(visit, "player"), Call(visit), Hand(visit, "banker"))
                    yield Caption(visit)
                    yield from self.compose_bets()
                yield from (Rail(visit), Scoreboard(visit), Tally(visit))
            with Vertical(id="aside"):
                yield from (Company(visit), Log(visit, _LINES_IN_ASIDE))
        with Horizontal(id="keys"):
            yield from self.compose_keys()
            for key, action in (("O", "others"), ("H", "history"), ("?", "help"), ("Q", "quit")):
                yield Key(visit, key, action)

    def compose_bets(self) -> ComposeResult:
        yield Totals(self.visit)

    def compose_keys(self) -> ComposeResult:
        yield Latest(self.visit)

    def action_others(self) -> None:
        self.app.push_screen(Sheet(Company(self.visit)))

    def action_history(self) -> None:
        self.app.push_screen(Sheet(Log(self.visit)))

    def action_help(self) -> None:
        self.app.push_screen(Sheet(Help(self.visit)))

    async def action_quit(self) -> None:
        """A bet made just before leaving gets a moment to be answered."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.visit.betting.answered.wait(), _LAST_ANSWER_SECONDS)
        self.app.exit()


class PlayScreen(WatchScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"bet({spot!r})") for spot, key in SPOT_KEYS.items()),
        *(
            Binding(key.upper(), f"take_back({spot!r})")
            for spot, key in SPOT_KEYS.items()
            if key.isalpha()
        ),
        *(Binding(str(index + 1), f"chip({index})") for index in range(len(CHIPS))),
        Binding("right,down", "app.focus_next"),
        Binding("left,up", "app.focus_previous"),
        Binding("u,U", "undo"),
        Binding("c,C", "clear"),
        Binding("r,R", "rebet"),
        Binding("x,X", "double"),
        Binding("d,D", "deal"),
    ]

    def on_mount(self) -> None:
        self._is_seated()

    def compose_bets(self) -> ComposeResult:
        visit = self.visit
        yield Horizontal(*(MainSpot(visit, spot) for spot in MAIN_KEYS), id="main-spots")
        yield Horizontal(*(SideSpot(visit, spot) for spot in SIDE_KEYS), id="side-spots")
        with Horizontal(id="chips"):
            yield from (Chip(visit, index) for index in range(len(CHIPS)))
            yield Purse(visit)
        yield Latest(visit)

    def compose_keys(self) -> ComposeResult:
        visit, betting = self.visit, self.visit.betting
        yield DealKey(visit, id="deal")
        yield Key(visit, "U", "undo", lambda: betting.is_open and betting.slip.can_undo)
        yield Key(visit, "C", "clear", lambda: betting.is_open and betting.stakes)
        yield Key(visit, "R", "rebet", lambda: betting.is_open and betting.last_bet)
        yield Key(visit, "X", "double", lambda: betting.is_open and betting.stakes)

    def action_chip(self, index: int) -> None:
        self.visit.choose_chip(index)

    def action_bet(self, spot: str) -> None:
        if spot in self.visit.view.rules.spots and self._is_seated():
            self.set_focus(self.get_widget_by_id(spot))
            self.visit.betting.edit(lambda slip: slip.add(spot, self.visit.chip))

    def action_take_back(self, spot: str) -> None:
        self.visit.betting.edit(lambda slip: slip.take_back(spot))

    def action_undo(self) -> None:
        self.visit.betting.edit(Slip.undo)

    def action_clear(self) -> None:
        self.visit.betting.edit(Slip.clear)

    def action_rebet(self) -> None:
        self.visit.betting.rebet()

    def action_double(self) -> None:
        self.visit.betting.edit(Slip.double)

    def action_deal(self) -> None:
        if self.visit.betting.broke:
            self.visit.betting.rebuy()
        elif self._is_seated():
            self.visit.betting.deal()

    def _is_seated(self) -> bool:
        """Whoever is not is asked for a name."""
        if self.visit.identity and not self.visit.table.seated:
            self.app.push_screen(NamePrompt(self.visit.identity))
        return self.visit.table.seated
