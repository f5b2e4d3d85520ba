"""The one-line parts of the screen, and the alarm."""

from collections.abc import Callable

from rich.text import Text
from textual import events

from baccarat_client.sdk import dollars
from baccarat_client.terminal import contest, palette, words
from baccarat_client.terminal.messages import Line
from baccarat_client.terminal.model import TableModel
from baccarat_client.terminal.panel import Panel, spread
from baccarat_protocol.game.rules import MAIN_SPOTS

_TONES = {
    "plain": palette.IVORY,
    "won": f"bold {palette.GREEN}",
    "lost": palette.RED,
    "refused": f"bold {palette.GOLD}",
}
_WARNING = f"bold {palette.BLACK_INK} on {palette.GOLD}"
_ALARM = f"bold {palette.IVORY} on {palette.RED_INK}"


def in_tone(line: Line) -> Text:
    return Text.assemble((line.text, _TONES[line.tone]))


class TitleBar(Panel):
    """The table, where the shoe stands, and whether its proofs hold."""

    def render(self) -> Text:
        view = self.model.view
        facts = (
            words.limits(view.rules),
            f"Round {view.round}",
            f"Hand {view.hand}",
            words.shoe_name(view),
            view.rules.name,
            *([words.cut_in_words(view)] if view.cut else []),
        )
        mark = self._mark()
        if view.rules.scripted:
            mark = Text.assemble((" SCRIPTED ", _WARNING), " ", mark)
        elif (unused := self.model.unused_cut) and unused.shoe == view.shoe:
            mark = Text.assemble((" YOUR CUT WAS NOT USED ", _ALARM), " ", mark)
        elif view.cut is None and not view.rules.real_cards:
            mark = Text.assemble(("Uncut", palette.MUTED), "  ", mark)
        left = Text.assemble((f"♠ {view.title or view.table}", f"bold {palette.GOLD}"))
        left.truncate(max(self.size.width - mark.cell_len - 1, 1), overflow="ellipsis")
        for fact in facts:
            if left.cell_len + len(fact) + 4 + mark.cell_len <= self.size.width:
                left.append(f" · {fact}", palette.MUTED)
        return spread(left, mark, self.size.width)

    def _mark(self) -> Text:
        table = self.model.table
        if table.proof_error:
            return Text(" ✗ CHECK FAILED ", _ALARM)
        if self.model.client.state.status != "online":
            return Text(" OFFLINE ", _WARNING)
        if self.model.client.store_down:
            return Text(" STALLED ", _WARNING)
        if table.view.rules.real_cards:
            return Text(" CARDS ENTERED BY A PERSON ", _WARNING)
        if table.verified_hands and table.verified:
            return Text(f"✓ {table.verified_hands:,} verified", f"bold {palette.GREEN}")
        return Text("Shoe sealed", palette.MUTED)


class ContestBar(Panel):
    """Takes a line only while the table has a contest."""

    def redraw(self) -> None:
        self.screen.set_class(self.model.table.contest is not None, "contest")
        super().redraw()

    def render(self) -> Text:
        table = self.model.table
        if table.contest is None:
            return Text()
        own = "Contest"
        if table.place and table.leaderboard:
            own = contest.place_in_words(table.place, table.leaderboard.entrants)
        style = _WARNING if table.contest.hides_stakes else f"bold {palette.GOLD}"
        progress = Text.assemble((f" {contest.progress_in_words(table.contest)} ", style))
        return spread(Text(own, f"bold {palette.IVORY}"), progress, self.size.width)


class Alarm(Panel):
    """Takes the place of the hands for good once a proof fails."""

    def render(self) -> Text:
        return Text.assemble(
            ("✗ VERIFICATION FAILED. DO NOT TRUST THIS TABLE.\n", "bold"),
            f"{self.model.table.proof_error}\n",
            "Keep the evidence with `baccarat export`, and check it with `baccarat verify`.",
        )


class Funds(Panel):
    def render(self) -> Text:
        model, table = self.model, self.model.table
        if not table.seated:
            return Text("Watching. Bet to take a seat", palette.MUTED)
        figures = {words.chips_name(model.view): dollars(table.balance)}
        if staked := sum(table.stakes.values()):
            figures = {"Bet": dollars(staked), **figures}
        elif table.net:
            figures = {"Net": words.signed(table.net), **figures}
        parts = [
            Text.assemble((f"{label} ", palette.MUTED), (figure, f"bold {palette.IVORY}"))
            for label, figure in figures.items()
        ]
        line = Text("  ").join(parts)
        return line if line.cell_len <= self.size.width else parts[-1]


class Totals(Panel):
    """Everyone's stakes, for a spectator, who has no spots to show them on."""

    def render(self) -> Text:
        pool = self.model.table.pool
        if pool and pool.hidden and self.model.view.phase == "betting":
            return Text("Stakes are hidden until betting closes", palette.GOLD)
        totals = dict(pool.totals) if pool else {}
        parts = [
            Text(f"{words.spot_name(spot)} {dollars(totals.pop(spot, 0))}", palette.SIDES[spot])
            for spot in MAIN_SPOTS
        ]
        if totals:
            parts.append(Text(f"Side bets {dollars(sum(totals.values()))}", palette.MUTED))
        return Text("   ").join(parts)


class Latest(Panel):
    def render(self) -> Text:
        return in_tone(self.model.messages.status)


class Key(Panel):
    """A key's reminder, which can also be clicked. It is pale while it would do nothing."""

    def __init__(
        self, model: TableModel, key: str, action: str, usable: Callable[[], object] = lambda: True
    ) -> None:
        super().__init__(model, id=action)
        self._key = key
        self._action = action
        self._usable = usable

    async def on_click(self) -> None:
        await self.run_action(f"screen.{self._action}")

    def render(self) -> Text:
        key, label = (f"bold {palette.GOLD}", palette.IVORY)
        if not self._usable():
            key = label = palette.FAINT
        return Text.assemble((self._key, key), (f" {self._action.title()}", label))


class DealKey(Panel):
    async def on_click(self, click: events.Click) -> None:
        if click.chain == 1:  # A double click on Rebuy must not go on to press Deal.
            await self.run_action("screen.deal")

    def render(self) -> Text:
        betting = self.model.betting
        label, style = "D Deal", _WARNING if betting.is_open else palette.FAINT
        if betting.broke:
            label, style = "D Rebuy", _WARNING
        elif betting.is_open and betting.ready:
            label, style = "✓ Ready", f"bold {palette.GREEN}"
        return Text.assemble((label.center(self.size.width), style))
