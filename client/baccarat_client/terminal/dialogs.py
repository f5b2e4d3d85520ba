"""What opens over the table: the name prompt, the help and the lists."""

from contextlib import suppress
from typing import ClassVar

from rich.console import Group
from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from baccarat_client.sdk import BaccaratError
from baccarat_client.terminal import palette, words
from baccarat_client.terminal.company import EMOTES
from baccarat_client.terminal.identity import Identity
from baccarat_client.terminal.model import TableModel
from baccarat_client.terminal.panel import Panel
from baccarat_client.terminal.players import Listing
from baccarat_client.terminal.spots import SPOT_KEYS
from baccarat_protocol.game.payouts import SpotOdds
from baccarat_protocol.wire.names import MAX_CHAT_LENGTH

_BETTING_KEYS = {
    "1–5": "Choose a chip",
    "P T B, or click": "Bet the chip. A side bet shows its own key",
    "Shift, or right-click": "Take that bet back",
    "← →, Enter, Delete": "Choose a spot, bet on it, take the bet back",
    "U C R X": "Undo, clear, rebet, double",
    "D": "Deal once all agree. Under the minimum, rebuy",
    "← →, Enter": "In your turn, place the cut card and cut, or squeeze",
    "/ M": "Chat or react, and mute that",
}
_KEYS = {"O H ?": "Others and standings, history, help", "Q": "Leave. Accepted bets stand"}


class Sheet(ModalScreen[None]):
    """One panel to read and scroll."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,q,o,h,question_mark", "dismiss")]

    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._panel = panel

    def compose(self) -> ComposeResult:
        sheet = VerticalScroll(self._panel, classes="sheet")
        sheet.border_subtitle = "Esc closes"
        yield sheet

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.dismiss()


class Help(Listing):
    """The keys, and the rules of the shoe in play."""

    def __init__(self, model: TableModel) -> None:
        super().__init__(model)
        self._odds: dict[str, SpotOdds] = {}

    def on_mount(self) -> None:
        self.run_worker(self._fetch_odds())

    async def _fetch_odds(self) -> None:
        with suppress(BaccaratError):  # The rules read well enough without their edges.
            self._odds = (await self.model.client.odds(self.model.table.name)).fresh
            self.redraw()

    def render(self) -> Group:
        view, rules = self.model.view, self.model.view.rules
        keys = Table.grid(padding=(0, 2))
        for key, meaning in ((_BETTING_KEYS if self.model.identity else {}) | _KEYS).items():
            keys.add_row(Text(key, palette.GOLD), meaning)
        spots = Table("", "Bet", "Pays", "House edge", box=None, pad_edge=False)
        spots.columns[1].no_wrap = spots.columns[3].no_wrap = True
        for spot in rules.spots:
            edge = f"{self._odds[spot].house_edge:10.2%}" if spot in self._odds else ""
            key_text = Text(SPOT_KEYS[spot].upper(), palette.GOLD)
            spots.add_row(
                key_text, words.spot_name(spot), Text(words.pays_in_full(view, spot)), edge
            )
        parts = keys, Text(), Text(" ".join(self._terms())), Text(), spots
        pin = self.model.pin_in_words()
        return Group(*parts, Text(f"\n{pin}")) if pin else Group(*parts)

    def _terms(self) -> list[str]:
        rules = self.model.view.rules
        shuffle = ", shuffled every hand" if rules.reshuffle == "every_hand" else ""
        terms = [
            "Bet on the hand that comes closer to 9. Aces count 1, tens and courts 0, and only a "
            "total's last digit counts.",
            "The cards are set in advance, and the chips are for practice."
            if rules.scripted
            else f"The shoe has {rules.decks} deck{'s' if rules.decks > 1 else ''}{shuffle}.",
            f"Each spot takes {words.limits(rules)}.",
            f"On a tie, Player and Banker bets {'lose' if rules.on_tie == 'lose' else 'go back'}.",
        ]
        if rules.real_cards:
            terms.append("A person deals real cards and enters them, so no hand can be proved.")
        if rules.side_bets and rules.side_bets_until_hand is not None:
            terms.append(f"Side bets close after hand {rules.side_bets_until_hand}.")
        return terms


class NamePrompt(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, identity: Identity) -> None:
        super().__init__()
        self._identity = identity
        self._problem = Static(id="problem")

    def compose(self) -> ComposeResult:
        with Vertical(classes="sheet") as sheet:
            sheet.border_title = "Take a seat"
            sheet.border_subtitle = "Enter sits down · Esc just watches"
            yield Static("The chips are play money. This computer will remember you.")
            yield Input(placeholder="Your name")
            yield self._problem

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if not event.input.disabled:
            event.input.disabled = True
            # The app owns the login, so that closing the prompt cannot leave it half done.
            self.app.run_worker(self._sit(event.input))

    async def _sit(self, field: Input) -> None:
        try:
            await self._identity.play_as(field.value)
        except BaccaratError as error:
            self._problem.update(Text(f"Sorry, {error}."))
            field.disabled = False
            field.focus()
        else:
            if self.is_current:
                self.dismiss()


class TalkPrompt(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, model: TableModel) -> None:
        super().__init__()
        self._model = model

    def compose(self) -> ComposeResult:
        has_chat = self._model.view.chat
        with Vertical(classes="sheet") as sheet:
            sheet.border_title = "Chat, or react" if has_chat else "React"
            sheet.border_subtitle = "Enter sends · Esc closes"
            yield Static(f"/{' /'.join(EMOTES)}")
            yield Input("" if has_chat else "/", max_length=MAX_CHAT_LENGTH, select_on_focus=False)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if typed := event.value.strip():
            self.app.run_worker(self._model.company.send(typed))
        if self.is_current:
            self.dismiss()
