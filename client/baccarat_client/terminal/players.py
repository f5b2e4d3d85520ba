"""The other people: who is here, what they have staked, and the standings."""

from rich.text import Text

from baccarat_client.sdk import dollars
from baccarat_client.terminal import palette, words
from baccarat_client.terminal.bars import in_tone
from baccarat_client.terminal.contest import ordinal
from baccarat_client.terminal.model import TableModel
from baccarat_client.terminal.panel import Panel, spread
from baccarat_protocol.wire.names import name_tag
from baccarat_protocol.wire.notices import Entrant, Pool, RailPlayer, Standing

Named = RailPlayer | Standing | Entrant

_NAME_ON_RAIL = 14
_STAKES_WIDTH = 16


def _is_me(model: TableModel, who: Named) -> bool:
    return model.client.welcome is not None and model.client.welcome.player_id == who.player_id


def _name(model: TableModel, who: Named, width: int) -> Text:
    """A name cannot pass for a label, which has a background and is never cut off."""
    label = "you" if _is_me(model, who) else "bot" if who.bot else ""
    pool = model.table.pool
    tag = name_tag(who.player_id, who.name, pool.names) if pool else ""
    labels = Text()
    for each in filter(None, (tag, label)):
        labels.append(" ").append(each, f"{palette.BLACK_INK} on {palette.MUTED}")
    name = Text(who.name)
    name.truncate(max(1, width - labels.cell_len), overflow="ellipsis")
    return name + labels


def _stakes(player: RailPlayer, width: int) -> Text:
    parts = [
        Text(f"{spot[0].upper()} {dollars(player.stakes[spot])}", colour)
        for spot, colour in palette.SIDES.items()
        if spot in player.stakes
    ]
    if side := sum(cents for spot, cents in player.stakes.items() if spot not in palette.SIDES):
        parts.append(Text(f"+{dollars(side)}", palette.GOLD))
    stakes = Text(" ").join(parts)
    if stakes.cell_len > width:
        stakes = Text.assemble((dollars(sum(player.stakes.values())), palette.GOLD))
    return stakes.append(" ✓", palette.GREEN) if player.ready else stakes


def _head_count(pool: Pool) -> Text:
    watching = f", {pool.spectators:,} watching" if pool.spectators else ""
    return Text.assemble((f"{pool.players:,} playing{watching}", palette.MUTED))


def _heading(text: str) -> Text:
    return Text.assemble((text, f"bold {palette.GOLD}"))


class Rail(Panel):
    """As many of the others as fit on a line, largest stakes first."""

    def render(self) -> Text:
        pool = self.model.table.pool
        if pool is None:
            return Text()
        count, line = _head_count(pool), Text()
        for player in pool.rail:
            if not _is_me(self.model, player):
                stakes = _stakes(player, _STAKES_WIDTH)
                name = _name(self.model, player, _NAME_ON_RAIL)
                entry = Text.assemble("  " if line else "", name, " " if stakes else "", stakes)
                if line.cell_len + entry.cell_len + count.cell_len >= self.size.width:
                    break
                line += entry
        return spread(line, count, self.size.width)


class Listing(Panel):
    """A panel as tall as its lines."""

    def redraw(self) -> None:
        if self.has_changed(self.render()):
            self.refresh(layout=True)


class Players(Listing):
    def render(self) -> Text:
        pool, width = self.model.table.pool, self.size.width
        if pool is None:
            return Text()
        lines = [spread(_heading("Players"), _head_count(pool), width)]
        lines += [self._row(player, _stakes(player, width // 2)) for player in pool.rail]
        if board := self.model.table.leaderboard:
            lines += [Text(), _heading("Leaderboard")]
            for each in board.leaders:
                figure = Text(f"{dollars(each.chips)} {ordinal(each.rank):>4}", palette.GOLD)
                lines.append(self._row(each, figure))
            return Text("\n").join(lines)
        if pool.standings:
            lines += [Text(), _heading("Standings")]
        for standing in pool.standings:
            colour = palette.GREEN if standing.net > 0 else palette.MUTED
            lines.append(self._row(standing, Text(words.signed(standing.net), colour)))
        return Text("\n").join(lines)

    def _row(self, who: Named, figure: Text) -> Text:
        width = self.size.width
        return spread(_name(self.model, who, width - figure.cell_len - 1), figure, width)


class Log(Listing):
    """The latest hands, and what else has happened since joining, newest first."""

    def __init__(self, model: TableModel, most: int | None = None) -> None:
        super().__init__(model)
        self._most = most

    def render(self) -> Text:
        newest = list(reversed(self.model.messages.log))[: self._most]
        lines = [in_tone(line) for line in newest] or [Text("No hands yet.", palette.MUTED)]
        return Text("\n").join([_heading("History"), *lines])
