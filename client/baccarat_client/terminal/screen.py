"""The table's screen: what goes where, and what each key does."""

import asyncio
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from baccarat_client.terminal.bars import (
    Alarm,
    ContestBar,
    DealKey,
    Funds,
    Key,
    Latest,
    TitleBar,
    Totals,
)
from baccarat_client.terminal.company import END, SIDE
from baccarat_client.terminal.dialogs import Help, NamePrompt, Sheet, TalkPrompt
from baccarat_client.terminal.hands import CUT_PLACES, Caption, Hand, Phase
from baccarat_client.terminal.model import TableModel
from baccarat_client.terminal.odds import NextOdds
from baccarat_client.terminal.palette import CHIPS
from baccarat_client.terminal.players import Log, Players, Rail
from baccarat_client.terminal.scoreboard import Scoreboard, WinCounts
from baccarat_client.terminal.slip import Slip
from baccarat_client.terminal.spots import MAIN_KEYS, SIDE_KEYS, SPOT_KEYS, Chip, MainSpot, SideSpot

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
        Binding("m,M", "mute"),
    ]

    def __init__(self, model: TableModel) -> None:
        super().__init__()
        self.model = model

    def compose(self) -> ComposeResult:
        model = self.model
        yield from (TitleBar(model), ContestBar(model))
        with Horizontal(id="room"):
            with Vertical(id="table"):
                with Vertical(id="felt"):
                    yield Alarm(model)
                    with Horizontal(id="hands"):
                        yield from (Hand(model, "player"), Phase(model), Hand(model, "banker"))
                    yield Caption(model)
                    yield from self.compose_bets()
                yield from (Rail(model), Scoreboard(model), WinCounts(model))
            with Vertical(id="aside"):
                yield from (Players(model), Log(model, _LINES_IN_ASIDE))
        with Horizontal(id="keys"):
            yield from self.compose_keys()
            for key, action in (("O", "others"), ("H", "history"), ("?", "help"), ("Q", "quit")):
                yield Key(model, key, action)

    def compose_bets(self) -> ComposeResult:
        yield Vertical(Totals(self.model), NextOdds(self.model), id="outlook")

    def compose_keys(self) -> ComposeResult:
        yield Latest(self.model)

    def action_others(self) -> None:
        self.app.push_screen(Sheet(Players(self.model)))

    def action_history(self) -> None:
        self.app.push_screen(Sheet(Log(self.model)))

    def action_mute(self) -> None:
        self.model.company.toggle_mute()

    def action_help(self) -> None:
        self.app.push_screen(Sheet(Help(self.model)))

    async def action_quit(self) -> None:
        """A bet made just before leaving gets a moment to be answered."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.model.betting.answered.wait(), _LAST_ANSWER_SECONDS)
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
        Binding("left", "move_cut_card(-1)", priority=True),
        Binding("right", "move_cut_card(1)", priority=True),
        Binding("enter,space", "cut", priority=True),
        Binding("left,right", "peel(True)", priority=True),
        Binding("up,down", "peel(False)", priority=True),
        Binding("enter,space", "turn_card", priority=True),
        Binding("slash", "talk"),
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
        model = self.model
        yield Horizontal(*(MainSpot(model, spot) for spot in MAIN_KEYS), id="main-spots")
        yield Horizontal(*(SideSpot(model, spot) for spot in SIDE_KEYS), id="side-spots")
        with Horizontal(id="chips"):
            yield from (Chip(model, index) for index in range(len(CHIPS)))
            yield Funds(model)
        yield Latest(model)

    def compose_keys(self) -> ComposeResult:
        model, betting = self.model, self.model.betting
        yield DealKey(model, id="deal")
        yield Key(model, "U", "undo", lambda: betting.is_open and betting.slip.can_undo)
        yield Key(model, "C", "clear", lambda: betting.is_open and betting.stakes)
        yield Key(model, "R", "rebet", lambda: betting.is_open and betting.last_bet)
        yield Key(model, "X", "double", lambda: betting.is_open and betting.stakes)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Out of the player's turn to cut or squeeze, those keys do their usual work."""
        if action in ("peel", "turn_card"):
            return self.model.table.squeezing is not None
        return action not in ("cut", "move_cut_card") or self.model.table.cut_is_due

    def action_move_cut_card(self, direction: int) -> None:
        self.model.move_cut_card(2 * direction / CUT_PLACES)

    def action_cut(self) -> None:
        self.model.cut()

    def action_peel(self, at_side: bool) -> None:
        self.run_worker(self.model.company.attempt(self.model.table.peel(SIDE if at_side else END)))

    def action_turn_card(self) -> None:
        self.run_worker(self.model.company.attempt(self.model.table.turn_card()))

    def action_talk(self) -> None:
        if self._is_seated():
            self.app.push_screen(TalkPrompt(self.model))

    def action_chip(self, index: int) -> None:
        self.model.choose_chip(index)

    def action_bet(self, spot: str) -> None:
        if spot in self.model.view.rules.spots and self._is_seated():
            self.set_focus(self.get_widget_by_id(spot))
            self.model.betting.edit(lambda slip: slip.add(spot, self.model.chip))

    def action_take_back(self, spot: str) -> None:
        self.model.betting.edit(lambda slip: slip.take_back(spot))

    def action_undo(self) -> None:
        self.model.betting.edit(Slip.undo)

    def action_clear(self) -> None:
        self.model.betting.edit(Slip.clear)

    def action_rebet(self) -> None:
        self.model.betting.rebet()

    def action_double(self) -> None:
        self.model.betting.edit(Slip.double)

    def action_deal(self) -> None:
        if self.model.betting.broke:
            self.model.betting.rebuy()
        elif self._is_seated():
            self.model.betting.deal()

    def _is_seated(self) -> bool:
        """If not, this also asks for a name."""
        if self.model.identity and not self.model.table.seated:
            self.app.push_screen(NamePrompt(self.model.identity))
        return self.model.table.seated
