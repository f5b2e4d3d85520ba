"""All that the screen draws about one table, with no widget in it."""

import asyncio
from contextlib import suppress

from baccarat_client.sdk import (
    BaccaratError,
    Client,
    ConnectionState,
    CutNotUsed,
    ProofFailed,
    RealCards,
    Table,
    TableLost,
    Undone,
    Update,
    dollars,
)
from baccarat_client.terminal import contest, words
from baccarat_client.terminal.announcements import announcement_in_words
from baccarat_client.terminal.betting import Betting
from baccarat_client.terminal.company import Company
from baccarat_client.terminal.identity import Identity
from baccarat_client.terminal.messages import Line, Messages, Tone
from baccarat_client.terminal.slip import chip_in_hand
from baccarat_protocol.wire.events import (
    CardCorrected,
    ContestStarted,
    Result,
    RoundVoid,
    ShoeEnded,
    ShoeStarted,
)
from baccarat_protocol.wire.notices import Announcement, Balance, Peeled, Settled, Talk
from baccarat_protocol.wire.replies import Snapshot

_MISSED_ROUNDS_TOLD = 3
_STORE_CHECK_SECONDS = 3
_HISTORY_PAGES = 3
_RECALLED_ROUNDS = 100


class TableModel:
    """A spectator has no `identity`. `ending` is why the table is gone, once it is."""

    def __init__(self, client: Client, table: Table, identity: Identity | None) -> None:
        self.client = client
        self.table = table
        self.identity = identity
        self.changed = asyncio.Event()
        self.messages = Messages(self._situation, self.changed.set)
        self.betting = Betting(client, table, self.messages)
        self.company = Company(table, self.messages)
        self.ending: BaccaratError | None = None
        self.cut_place = 0.5
        self.unused_cut: CutNotUsed | None = None
        self._ended_before_visit = table.view.round - (table.view.phase in ("betting", "dealing"))
        self._chip: int | None = None
        self._missed: list[Settled] | None = None
        for settled in table.settlements:
            self._tell_settlement(settled)
        if table.stakes:
            self.messages.remark(self._standing_bets())
        client.listen(self._on_update)

    @property
    def view(self) -> Snapshot:
        return self.table.view

    @property
    def chip(self) -> int:
        funds = self.betting.slip.funds if self.table.seated else self.view.rules.max_bet
        return chip_in_hand(self.view.chips, self.view.rules, funds, self._chip)

    @property
    def result(self) -> Result | None:
        """This round's hand, once it is dealt."""
        result = self.view.result
        shown = result and self.view.phase == "result" and result.round == self.view.round
        return result if shown else None

    @property
    def settled(self) -> Settled | None:
        """What this round paid the player, while its cards are on show."""
        latest = self.table.settlements[-1:]
        shown = latest and self.view.phase == "result" and latest[0].round == self.view.round
        return latest[0] if shown else None

    def choose_chip(self, index: int) -> None:
        if index < len(self.view.chips):
            self._chip = self.view.chips[index]
            self.changed.set()

    def move_cut_card(self, by: float) -> None:
        self.cut_place = min(1, max(0, self.cut_place + by))
        self.changed.set()

    def cut(self) -> None:
        self.table.cut(self.cut_place)
        self.changed.set()

    def farewell(self) -> list[str]:
        """Where a player stands on leaving, and how to hold an export to what was seen."""
        return [line for line in (self._standing_on_leaving(), self.pin_in_words()) if line]

    def pin_in_words(self) -> str:
        pin = self.table.hand_pin
        return f"Pin of the last hand: baccarat verify FILE --pin {pin}" if pin else ""

    def _standing_on_leaving(self) -> str:
        welcome, table = self.client.welcome, self.table
        if welcome is None:
            return ""
        purse = " in practice chips" if self.view.rules.scripted else ""
        title = self.view.title or table.name
        lines = [f"{welcome.name} leaves {title} with {dollars(table.balance)}{purse}."]
        if table.stakes:
            lines.append(self._standing_bets())
        if not self.betting.answered.is_set():
            lines.append("Your last change may not have reached the table.")
        return " ".join(lines)

    async def keep_checking_store(self) -> None:
        """A server that has lost Redis says so only when it is asked the time."""
        with suppress(BaccaratError):  # The client has ended, and `ending` says why.
            while True:
                await asyncio.sleep(_STORE_CHECK_SECONDS)
                await self.client.set_clock(samples=1)

    async def recall_history(self) -> None:
        """Fetch the rounds from before this visit, with a player's own results."""
        client, cursor = self.client, None
        ended: list[Result | RoundVoid] = []
        paid: list[Settled] = []
        with suppress(BaccaratError):  # The log is then of this visit alone.
            for _ in range(_HISTORY_PAGES):
                page = await client.history_page(
                    self.table.name, cursor=cursor, backwards=True, own=client.welcome is not None
                )
                ended += [event for event in page.events if isinstance(event, Result | RoundVoid)]
                paid += page.settled or ()
                if (cursor := page.cursor) is None or len(ended) >= _RECALLED_ROUNDS:
                    break
        own = {settled.round: settled for settled in (*paid, *self.table.settlements)}
        self.messages.recall(
            {
                event.round: _settlement_line(own[event.round], event)
                if event.round in own
                else _round_line(event)
                for event in ended[:_RECALLED_ROUNDS]
                if event.round <= self._ended_before_visit
            }
        )

    def _situation(self) -> object:
        """All that a remark can be about."""
        table, view = self.table, self.view
        return self.client.state.status, view.round, view.phase, table.stakes, table.balance

    def _on_update(self, update: Update) -> None:
        messages = self.messages
        match update:
            case Result() | RoundVoid():
                messages.outcome(_round_line(update))
            case Settled():
                self._tell_settlement(update)
                if self._missed is not None:
                    self._missed.append(update)
            case Undone(rounds=rounds):
                messages.withdraw(rounds)
                messages.announce(words.undone_in_words(rounds))
            case Balance(reason="grant", amount=int(amount), purse=None):
                messages.announce(f"You were given {dollars(amount)}.")
            case ContestStarted():
                messages.announce(contest.start_in_words(update))
            case Announcement(what="contest"):
                pass  # Its start says more.
            case Talk() | Peeled():
                self.company.hear(update)
            case Announcement():
                messages.announce(announcement_in_words(update))
            case ShoeEnded(reason=reason, for_cut=False) if reason in words.EARLY_SHOE_ENDS:
                messages.announce(words.EARLY_SHOE_ENDS[reason])
            case RealCards():
                messages.announce(str(update))
            case CardCorrected(correction=correction):
                messages.announce(words.correction_in_words(correction))
            case ShoeStarted(burn=burn) if burn and update.rules.real_cards:
                messages.note(f"{words.shoe_name(update)} starts, with {burn.card} shown.")
            case ShoeStarted(burn=burn) if burn:
                shoe = f"{words.shoe_name(update)} starts, {words.cut_in_words(self.view)},"
                messages.note(f"{shoe} after {len(burn.leaves)} burned.")
            case CutNotUsed():
                self.unused_cut = update
                messages.warn(str(update))
            case ProofFailed(error=error):
                messages.note(f"Verification failed: {error}")
            case ConnectionState(status="reconnecting") if self._missed is None:
                self._missed = []
            case ConnectionState(status="online") if self._missed is not None:
                self._welcome_back(self._missed)
                self._missed = None
            case ConnectionState(status="closed", reason=reason):
                self.ending = self.ending or BaccaratError(reason)
            case TableLost(error=error):
                self.ending = error
        self.changed.set()

    def _tell_settlement(self, settled: Settled) -> None:
        self.messages.outcome(_settlement_line(settled, self.view.result))

    def _welcome_back(self, missed: list[Settled]) -> None:
        self.messages.note("Reconnected.")
        account = [
            f"You missed round {each.round}. {words.settlement_in_words(each)}."
            for each in missed[-_MISSED_ROUNDS_TOLD:]
        ]
        if account:
            self.messages.popups.append("\n".join(["Reconnected.", *account]))
        if self.table.stakes:
            self.messages.remark(f"Reconnected. {self._standing_bets()}")

    def _standing_bets(self) -> str:
        return f"Your bets stand: {words.stakes_in_words(self.table.stakes)}."


def _round_line(ended: Result | RoundVoid) -> Line:
    if isinstance(ended, Result):
        return Line.of_round(ended.round, words.result_in_words(ended))
    why = words.VOID_REASONS.get(ended.reason or "", "Void")
    return Line.of_round(ended.round, f"{why}, and all stakes go back")


def _settlement_line(settled: Settled, ended: Result | RoundVoid | None) -> Line:
    hand, won = "Void. " if settled.void else "", words.profit(settled)
    if isinstance(ended, Result) and ended.round == settled.round:
        hand = f"{words.result_in_words(ended)}. "
    tone: Tone = "won" if won > 0 else "lost" if won < 0 else "plain"
    return Line.of_round(settled.round, f"{hand}{words.settlement_in_words(settled)}", tone)
