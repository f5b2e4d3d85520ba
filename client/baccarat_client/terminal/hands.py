"""The top of the felt: the two hands, and the dealer's call between them."""

from math import ceil

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Digits, Static

from baccarat_client.sdk import dollars
from baccarat_client.terminal import contest, palette, words
from baccarat_client.terminal.model import TableModel
from baccarat_client.terminal.panel import Panel
from baccarat_protocol.game.cards import Card
from baccarat_protocol.game.hand import Side, explain

_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_CARD_SIZES = ((11, 7), (9, 7), (7, 5), (5, 3))
_CALLS = {
    "waiting": "Waiting for players",
    "betting": "Place your bets",
    "dealing": "No more bets",
    "result": "Round void",
    "paused": "Table paused",
}
CUT_PLACES = 32
_HURRY_SECONDS = 5
_TICK_SECONDS = 0.1


def _lying(model: TableModel, side: Side) -> tuple[tuple[Card | None, ...], int | None]:
    """A side's cards, with None for one that is face down, and their total."""
    if squeeze := model.view.squeeze:
        total = squeeze.player_total if side == "player" else squeeze.banker_total
        return squeeze.cards_of(side), total
    dealt = [card for card in model.view.cards if card.side == side]
    return tuple(each.card for each in dealt), dealt[-1].total if dealt else None


def _card_back(width: int, height: int) -> list[Text]:
    return [Text.assemble(("▒" * width, f"{palette.IVORY} on {palette.RED_INK}"))] * height


def card_face(card: Card, width: int, height: int) -> list[Text]:
    rank, suit = card[0].replace("T", "10"), _SUITS[card[1]]
    rows = [" " * width] * height
    rows[0], rows[-1] = rank.ljust(width), rank.rjust(width)
    if height > 3:
        rows[0], rows[-1] = f" {rank}{suit}".ljust(width), f"{suit}{rank} ".rjust(width)
    rows[height // 2] = suit.center(width)
    ink = palette.RED_INK if card[1] in "DH" else palette.BLACK_INK
    return [Text.assemble((row, f"bold {ink} on {palette.IVORY}")) for row in rows]


class Cards(Panel):
    """Three places, with cards as large as there is room for. Third cards lie outermost."""

    def __init__(self, model: TableModel, side: Side) -> None:
        super().__init__(model)
        self._side = side

    def render(self) -> Text:
        room = self.size
        width, height = next(
            ((w, h) for w, h in _CARD_SIZES if 3 * (w + 1) <= room.width and h <= room.height),
            _CARD_SIZES[-1],
        )
        slot, gap = Text.assemble((" " * width, f"on {palette.SLOT}")), Text(" " * width)
        places = [[slot] * height, [slot] * height, [gap] * height]
        for index, card in enumerate(_lying(self.model, self._side)[0][:3]):
            places[index] = card_face(card, width, height) if card else _card_back(width, height)
        indent = Text()
        if self._side == "player":
            places.insert(0, places.pop())
            indent = Text(" " * (room.width - 3 * width - 2))
        return Text("\n").join(indent + Text(" ").join(row) for row in zip(*places, strict=True))


class Hand(Panel):
    def __init__(self, model: TableModel, side: Side) -> None:
        super().__init__(model, id=f"{side}-hand", classes=side)
        self._side = side
        self._title = Static()
        self._total = Digits()

    def compose(self) -> ComposeResult:
        yield self._title
        parts = [Cards(self.model, self._side), self._total]
        yield Horizontal(*(parts if self._side == "player" else reversed(parts)))

    def redraw(self) -> None:
        (cards, total), result = _lying(self.model, self._side), self.model.result
        if not self.has_changed((cards, result)):
            return
        title = Text(self._side.upper())
        if result and result.winner == self._side:
            title = Text.assemble((f" {self._side.upper()} WINS ", "reverse"))
        self._title.update(title, layout=False)
        self._total.update(" " if total is None else str(total))


class Phase(Panel):
    """The phase, with the countdown while bets are taken."""

    def __init__(self, model: TableModel) -> None:
        super().__init__(model)
        self._call = Static(id="call")
        self._seconds = Digits()
        self._detail = Static(id="detail")

    def compose(self) -> ComposeResult:
        yield from (self._call, self._seconds, self._detail)

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self.redraw)

    def redraw(self) -> None:
        view, result = self.model.view, self.model.result
        call, seconds, detail = _CALLS[view.phase], None, ""
        if self.model.client.state.status != "online":
            call = "Reconnecting…"
        elif self.model.client.store_down:
            call = "Please wait…"
        elif view.cut_wanted and view.cut_wanted.ceremony:
            call = "Your cut" if self.model.table.cut_is_due else "Cutting the shoe"
        elif view.squeeze:
            call = "Your squeeze" if self.model.table.squeezing else "The squeeze"
        elif view.phase == "betting":
            seconds = ceil(self.model.table.seconds_left)
        elif result:
            call = words.result_in_words(result)
            features = {
                "Natural": result.natural,
                "Player pair": result.player_pair,
                "Banker pair": result.banker_pair,
            }
            detail = "\n".join(name for name, dealt in features.items() if dealt)
        if not self.has_changed((call, seconds, detail)):
            return
        self._call.update(Text(call), layout=False)
        self._detail.update(Text(detail), layout=False)
        self._seconds.update(str(seconds or 0))
        self._seconds.set_class((seconds or 0) <= _HURRY_SECONDS, "hurry")
        self._seconds.display, self._detail.display = seconds is not None, seconds is None


def _shoe_to_cut(place: float) -> Text:
    before = round(place * CUT_PLACES)
    return Text.assemble(
        ("← → ", f"bold {palette.GOLD}"),
        ("│" * before, palette.IVORY),
        ("█", palette.GOLD),
        ("│" * (CUT_PLACES - before), palette.IVORY),
        (" Enter", f"bold {palette.GOLD}"),
        " cuts the shoe",
    )


class Caption(Panel):
    """Whom the table waits for, and then why each side drew or stood."""

    def render(self) -> Text:
        model, view, pool = self.model, self.model.view, self.model.table.pool
        if model.client.state.status != "online":
            return Text("The connection is lost. Accepted bets are played all the same.")
        if model.client.store_down:
            return Text("The server cannot reach its store, so the table stands still.")
        if squeeze := model.company.squeeze_in_words:
            return Text(squeeze)
        if model.table.cut_is_due:
            return _shoe_to_cut(model.cut_place)
        if view.cut_wanted and view.cut_wanted.ceremony:
            return Text(f"{view.cut_wanted.name} is cutting the shoe")
        if said := contest.caption(model.table):
            return Text(said)
        if model.betting.broke and view.phase != "dealing":
            short = f"You are under the {dollars(view.rules.min_bet)} minimum"
            plight = short if model.table.balance else "You are out of chips"
            return Text(f"{plight}. Press D to rebuy")
        if view.phase == "betting" and pool:
            me = model.client.welcome.player_id if model.client.welcome else None
            waiting = words.waiting_in_words(pool, me, model.betting.ready)
            last = "Last hand of the shoe" if view.last_hand else ""
            return Text(" · ".join(filter(None, (last, waiting))))
        if view.rules.real_cards and view.phase == "waiting":
            return Text("The dealer opens the next round")
        drawn = [card.decision for card in view.cards if card.decision]
        return Text(" · ".join(map(explain, model.result.decisions if model.result else drawn)))
