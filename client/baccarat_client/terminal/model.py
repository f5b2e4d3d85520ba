"""All that the screen draws about one table, with no widget in it."""

import asyncio

from baccarat_client.sdk import (
    BaccaratError,
    Client,
    ConnectionState,
    ProofFailed,
    Table,
    TableLost,
    Update,
    dollars,
)
from baccarat_client.terminal import words
from baccarat_client.terminal.betting import Betting
from baccarat_client.terminal.identity import Identity
from baccarat_client.terminal.messages import Messages, Tone
from baccarat_client.terminal.slip import chip_in_hand
from baccarat_protocol.wire.events import BettingOpen, Result, RoundVoid, ShoeStarted
from baccarat_protocol.wire.notices import Settled
from baccarat_protocol.wire.replies import Snapshot

_MISSED_ROUNDS_TOLD = 3


class TableModel:
    """A spectator has no `identity`. `ending` is why the table is gone, once it is."""

    def __init__(self, client: Client, table: Table, identity: Identity | None) -> None:
        self.client = client
        self.table = table
        self.identity = identity
        self.changed = asyncio.Event()
        self.messages = Messages(self.changed.set)
        self.betting = Betting(client, table, self.messages)
        self.ending: BaccaratError | None = None
        self._chip: int | None = None
        self._missed: list[Settled] | None = None
        self._catch_up()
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

    def farewell(self) -> str:
        """Where a player stands on leaving."""
        welcome, table = self.client.welcome, self.table
        if welcome is None:
            return ""
        purse = " in practice chips" if self.view.purse else ""
        lines = [f"{welcome.name} leaves {table.name} with {dollars(table.balance)}{purse}."]
        if table.stakes:
            lines.append(self._standing_bets())
        if not self.betting.answered.is_set():
            lines.append("Your last change may not have reached the table.")
        return " ".join(lines)

    def _catch_up(self) -> None:
        for settled in self.table.settlements:
            self._tell_settlement(settled)
        if self.table.stakes:
            self.messages.tell(self._standing_bets())

    def _on_update(self, update: Update) -> None:
        match update:
            case BettingOpen():
                self.messages.drop_refusal()
            case Result(round=round):
                self.messages.tell(f"Round {round}: {words.result_in_words(update)}.", round=round)
            case RoundVoid(round=round):
                self.messages.tell(f"Round {round} is void, and all stakes go back.", round=round)
            case Settled():
                self._tell_settlement(update)
                if self._missed is not None:
                    self._missed.append(update)
            case ShoeStarted(burn=burn) if burn:
                self.messages.note(f"Shoe {update.shoe} starts, after {len(burn.leaves)} burned.")
            case ProofFailed(error=error):
                self.messages.note(f"Verification failed: {error}")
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
        result, won = self.view.result, words.profit(settled)
        hand = "Void. " if settled.void else ""
        if result and result.round == settled.round:
            hand = f"{words.result_in_words(result)}. "
        tone: Tone = "won" if won > 0 else "lost" if won < 0 else "plain"
        text = f"Round {settled.round}: {hand}{words.settlement_in_words(settled)}."
        self.messages.tell(text, tone, settled.round)

    def _welcome_back(self, missed: list[Settled]) -> None:
        self.messages.drop_refusal()
        self.messages.note("Reconnected.")
        account = [
            f"You missed round {each.round}. {words.settlement_in_words(each)}."
            for each in missed[-_MISSED_ROUNDS_TOLD:]
        ]
        if self.table.stakes:
            account.append(self._standing_bets())
        if account:
            self.messages.announcements.append("\n".join(["Reconnected.", *account]))

    def _standing_bets(self) -> str:
        return f"Your bets stand: {words.stakes_in_words(self.table.stakes)}."
