"""The squeeze and table talk, as the terminal has them."""

from collections.abc import Awaitable
from typing import cast, get_args

from baccarat_client.sdk import BaccaratError, Fold, Table
from baccarat_client.terminal.messages import Messages
from baccarat_protocol.game.cards import Card
from baccarat_protocol.wire.names import tagged_name
from baccarat_protocol.wire.notices import ChatLine, Peeled, Reaction, Talk
from baccarat_protocol.wire.requests import Emote

EMOTES: tuple[str, ...] = get_args(Emote)
SIDE, END = Fold(dx=85, dy=0), Fold(dx=0, dy=-80)

# How far an edge must be pulled back before its pips show.
_SHOWING = 50
_PIPS_AT_SIDE = dict(zip("A23456789T", (0, 0, 0, 2, 2, 3, 3, 3, 4, 4), strict=True))
_PIPS_AT_END = dict(zip("A23456789T", (0, 1, 1, 2, 2, 2, 2, 2, 2, 2), strict=True))


def edge_in_words(card: Card, fold: Fold) -> str:
    """What a peel has shown."""
    at_side = abs(fold.dx) >= abs(fold.dy)
    if max(abs(fold.dx), abs(fold.dy)) < _SHOWING:
        return ""
    pips = (_PIPS_AT_SIDE if at_side else _PIPS_AT_END).get(card[0])
    seen = "a frame" if pips is None else f"{pips or 'no'} pip{'' if pips == 1 else 's'}"
    return f"{seen} along the {'side' if at_side else 'end'}"


class Company:
    def __init__(self, table: Table, messages: Messages) -> None:
        self.muted = False
        self._table = table
        self._messages = messages
        self._peeled: Peeled | None = None

    @property
    def squeeze_in_words(self) -> str:
        view, peeled = self._table.view, self._peeled
        turn = view.squeeze.turn if view.squeeze else None
        if turn is None:
            return ""
        card, seen = (view.round, turn.side, turn.slot), ""
        if peeled and (peeled.round, peeled.side, peeled.slot) == card:
            seen = edge_in_words(turn.card, peeled.fold)
        who = f"{self._name(turn.player_id, turn.name)} is squeezing {turn.side.title()}'s card"
        if self._table.squeezing:
            who = "Your squeeze: → side, ↑ end, Enter turns it"
        return f"{who} · {seen}" if seen else who

    def hear(self, news: Talk | Peeled) -> None:
        if isinstance(news, Peeled):
            self._peeled = news
        elif not self.muted:
            for line in news.lines:
                self._messages.announce(f"{self._sender(line)} says “{line.text}”")
            named = [f"{self._sender(each)} /{each.emote}" for each in news.reactions]
            crowd = [f"{count:,} more /{emote}" for emote, count in news.crowd.items()]
            # The status line may hold a refusal, which matters more.
            if (named or crowd) and self._messages.status.tone != "refused":
                self._messages.remark(" · ".join(named + crowd))

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        self._messages.remark("Table talk is muted." if self.muted else "Table talk is back on.")

    async def send(self, typed: str) -> None:
        """A reaction such as /clap, or else a line of chat."""
        if not typed.startswith("/"):
            await self.attempt(self._table.say(typed))
        elif typed[1:] in EMOTES:
            await self.attempt(self._table.react(cast(Emote, typed[1:])))
        else:
            self._messages.refuse(f"The reactions are /{' /'.join(EMOTES)}.")

    async def attempt(self, request: Awaitable[None]) -> None:
        try:
            await request
        except BaccaratError as error:
            self._messages.refuse(f"Sorry, {error}.")

    def _sender(self, sender: ChatLine | Reaction) -> str:
        return self._name(sender.player_id, sender.name)

    def _name(self, player_id: str, name: str) -> str:
        pool = self._table.pool
        return tagged_name(player_id, name, pool.names if pool else {})
