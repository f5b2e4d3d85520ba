"""Where bets go: the spots, and the chips to choose from."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from baccarat_client.sdk import DOLLAR, dollars
from baccarat_client.terminal import palette, words
from baccarat_client.terminal.model import TableModel
from baccarat_client.terminal.panel import Panel, spread
from baccarat_protocol.game.payouts import pay

MAIN_KEYS = {"player": "p", "tie": "t", "banker": "b"}
SIDE_KEYS = {
    "player_pair": "a",
    "banker_pair": "s",
    "either_pair": "e",
    "perfect_pair": "f",
    "player_bonus": "j",
    "banker_bonus": "k",
    "lucky_six": "6",
    "dragon_seven": "7",
    "panda_eight": "8",
}
SPOT_KEYS = MAIN_KEYS | SIDE_KEYS

_LEFT_BUTTON = 1


class Spot(Panel, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "bet"),
        Binding("delete,backspace", "take_back"),
    ]

    def __init__(self, model: TableModel, spot: str) -> None:
        super().__init__(model, id=spot)
        self.spot = spot

    async def on_click(self, event: events.Click) -> None:
        await (self.action_bet() if event.button == _LEFT_BUTTON else self.action_take_back())

    async def action_bet(self) -> None:
        await self.run_action(f"screen.bet({self.spot!r})")

    async def action_take_back(self) -> None:
        await self.run_action(f"screen.take_back({self.spot!r})")

    def own_stake(self) -> Text:
        """The stake, pale until it is on disk, and afterwards what it won or lost."""
        settled = self.model.settled
        for payout in settled.payouts if settled else ():
            if payout.spot == self.spot:
                won = payout.returned - payout.stake
                colour = palette.GREEN if won > 0 else palette.RED if won else palette.IVORY
                return Text.assemble((words.signed(won) if won else "push", f"bold {colour}"))
        cents = self.model.betting.stakes.get(self.spot)
        if not cents:
            return Text()
        accepted = cents == self.model.table.stakes.get(self.spot)
        end, colour = (" ", palette.GOLD) if accepted else ("…", palette.MUTED)
        return Text.assemble((f" {dollars(cents)}{end}", f"bold {palette.BLACK_INK} on {colour}"))


class MainSpot(Spot):
    def redraw(self) -> None:
        result = self.model.result
        self.set_class(bool(result and result.winner == self.spot), "won")
        super().redraw()

    def on_mount(self) -> None:
        key = f" {MAIN_KEYS[self.spot].upper()} "
        self.border_title = Text.assemble((key, "reverse"), f" {self.spot.upper()}")

    def render(self) -> Text:
        pool = self.model.table.pool
        staked = Text()
        if pool and (total := pool.totals.get(self.spot)):
            staked = Text(f"{dollars(total)} from {pool.bettors[self.spot]:,}", palette.MUTED)
        terms = Text.assemble((words.pays(self.model.view, self.spot), palette.MUTED))
        if self.size.height > 2:
            return Text("\n").join([terms, self.own_stake(), staked])
        if stake := self.own_stake():
            both_fit = staked and stake.cell_len + staked.cell_len < self.size.width
            staked = spread(stake, staked, self.size.width) if both_fit else stake
        return Text("\n").join([terms, staked])


class SideSpot(Spot):
    def redraw(self) -> None:
        rules, result = self.model.view.rules, self.model.result
        self.display = offered = self.spot in rules.spots
        won = offered and result and pay(rules, result.cards, self.spot, DOLLAR).returned > DOLLAR
        self.set_class(bool(won), "won")
        super().redraw()

    def render(self) -> Text:
        view, name = self.model.view, words.spot_name(self.spot)
        if len(name) > self.size.width:
            name = words.short_spot_name(self.spot)
        terms = Text.assemble(
            (SIDE_KEYS[self.spot].upper(), f"bold {palette.GOLD}"),
            (f" {words.pays(view, self.spot)}", palette.MUTED),
        )
        if self.spot not in view.spots:
            terms = Text("closed", palette.MUTED)
        elif self.has_class("won"):
            terms = Text("wins", f"bold {palette.GREEN}")
        return Text("\n").join([Text(name), self.own_stake() or terms])


class Chip(Panel):
    def __init__(self, model: TableModel, index: int) -> None:
        super().__init__(model, id=f"chip{index + 1}")
        self._index = index

    def on_click(self) -> None:
        self.model.choose_chip(self._index)

    def redraw(self) -> None:
        self.display = self._index < len(self.model.view.chips)
        super().redraw()

    def render(self) -> Text:
        if self._index >= len(self.model.view.chips):
            return Text()
        cents = self.model.view.chips[self._index]
        mark = f" {self._index + 1} ", palette.MUTED
        if cents == self.model.chip:
            mark = " ▶ ", f"bold {palette.GOLD}"
        face = f" {words.chip_name(cents)} ", f"bold {palette.CHIPS[self._index]}"
        return Text.assemble(mark, face)
