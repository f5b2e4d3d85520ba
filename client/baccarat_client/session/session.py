"""One player or spectator, across any number of sockets."""

import math
from collections.abc import Callable
from functools import partial
from typing import Literal, Protocol

from msgspec.structs import replace

from baccarat_client.session.backoff import backoff
from baccarat_client.session.balances import Balances
from baccarat_client.session.calls import Call, Calls
from baccarat_client.session.cutter import seconds_to_hold
from baccarat_client.session.errors import Closed, ConnectionFailed, UnreadableReply, is_passing
from baccarat_client.session.frames import Incoming, Unreadable
from baccarat_client.session.public import PublicTable
from baccarat_client.session.seat import Seat
from baccarat_client.session.updates import ConnectionState, CutNotUsed, TableLost, Undone, Update
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.codecs import Codec, ServerMessage
from baccarat_protocol.wire.events import (
    CutWanted,
    Event,
    ShoeStarted,
    TableClosed,
    TableEvent,
    UnknownEvent,
)
from baccarat_protocol.wire.notices import (
    Announcement,
    Balance,
    DealPressed,
    Leaderboard,
    Place,
    Pool,
    Position,
    Removed,
    Renamed,
    Settled,
)
from baccarat_protocol.wire.proofs import ProofError
from baccarat_protocol.wire.replies import (
    BaseReply,
    BetOk,
    Error,
    Ok,
    RoundRecord,
    Snapshot,
    Welcome,
)
from baccarat_protocol.wire.requests import (
    Bet,
    GetRound,
    Join,
    Leave,
    Login,
    Ready,
    Rebuy,
    Request,
    WatchLobby,
)

PATIENCE_SECONDS = 10.0
# A connection that lasted less than this does not reset the pauses between attempts.
_STEADY_SECONDS = 5

_SeatMessage = (
    Settled | Snapshot | Pool | Leaderboard | Place | DealPressed | Announcement | Removed
)

Fault = tuple[Literal["gaps", "bad_messages"], str]


class Driver(Protocol):
    """The session's I/O. Only `tell` may call the session before it returns."""

    def send(self, frame: bytes) -> None: ...
    def later(self, seconds: float, action: Callable[[], None]) -> None: ...
    def drop(self, error: BaccaratError) -> None:
        """Give the socket up, read no more from it, and then pass `error` to `disconnected`."""

    def public_table(self, first: Snapshot) -> PublicTable: ...
    def tell(self, update: Update) -> None:
        """`update` has been applied."""


class Session:
    """The driver calls `connected`, `receive` for each frame, and `disconnected`, over and over."""

    def __init__(
        self,
        driver: Driver,
        codec: Codec,
        login: Login | None,
        *,
        give_up_after: float = math.inf,
        kept_settlements: int = 100,
        cut_after: float = 0,
    ) -> None:
        self.state = ConnectionState("connecting")
        self.ending: BaccaratError | None = None
        self.welcome: Welcome | None = None
        self.seats: dict[str, Seat] = {}
        self.balances = Balances()
        self.calls = Calls(codec, driver.send, driver.later)
        self._driver = driver
        self._login = login
        self._give_up_after = give_up_after
        self._kept_settlements = kept_settlements
        self._cut_after = cut_after
        self._rejoining = 0
        self._watches_lobby = False
        self._pauses = backoff()
        self._connected_at = self._lost_at = 0.0

    def ask(
        self, request: Request, patience: float = PATIENCE_SECONDS, *, greeting: bool = False
    ) -> Call:
        if self.ending:
            raise self.ending
        return self.calls.ask(request, patience, greeting)

    def bet(self, bet: Bet) -> Call:
        """Only the last accepted bet is safe to resend, so make one at a time for each table."""
        for call in self._open(Ready, bet.table) if self.calls.open else ():
            if not call.sent:  # Sent after the bet, it would press Deal for that too.
                self.calls.answer(call, Ok())
        return self.ask(bet, math.inf)

    def deal(self, table: str, round: int) -> Call:
        seat = self.seats[table]
        seat.dealt_at_rev = seat.rev(round)
        return self.ask(Ready(table, round), math.inf)

    def cut(self, table: str, place: float | None = None) -> None:
        """Cut the coming shoe, if it is this player's turn and they have not yet."""
        seat = self.seats.get(table)
        if seat and seat.cutter.is_due and not self.ending:
            # Only the shoe's start says what became of it, so the reply is not waited for.
            self.ask(seat.cutter.cut(place))

    def leave(self, table: str, ending: Closed | None = None) -> Call:
        """Free the seat at once. After a mere drop, the others would wait for the player."""
        if seat := self.seats.pop(table, None):
            seat.ending = ending or Closed(f"you have left table {table}")
        return self.ask(Leave(table))

    def watch_lobby(self, on: bool) -> Call:
        self._watches_lobby = on
        return self.ask(WatchLobby(on))

    def connected(self, now: float) -> None:
        """Log in and join again, before anything else is sent. `now` is in monotonic seconds."""
        self._connected_at = now
        self.balances.forget_versions()
        if self._login:
            self.ask(self._login, greeting=True).answered = self._logged_in
        else:
            self._rejoin()

    def disconnected(self, error: BaccaratError, now: float) -> float | None:
        """Returns the seconds to wait before connecting again, or None if the session is over."""
        self.calls.hold()
        if self.state.status == "online":
            self._lost_at = now
            if now - self._connected_at > _STEADY_SECONDS:
                self._pauses = backoff()
        if not is_passing(error):
            self.end(error)
        elif now - self._lost_at >= self._give_up_after:
            self.end(ConnectionFailed(f"gave up after {now - self._lost_at:.0f} s: {error}"))
        if self.ending:
            return None
        pause = next(self._pauses)
        self._set(ConnectionState("reconnecting", str(error), pause))
        return pause

    def end(self, ending: BaccaratError) -> None:
        if self.ending:
            return
        self.ending = ending
        for seat in self.seats.values():
            seat.ending = ending
        self.calls.hold()
        for call in list(self.calls.open.values()):
            self.calls.answer(call, ending)
        self._set(ConnectionState("closed", str(ending)))

    def receive(self, message: Incoming) -> Fault | None:
        """Take a frame from `read_frame`. Returns what the server got wrong, once dealt with."""
        if message is None or self.ending:
            return None
        if isinstance(message, BaseReply) and (call := self.calls.open.get(message.id)):
            self._apply(message, None if call.greeting else call.request)
            if isinstance(message, (Ok, Error)):
                message = self._meaning(call, message)
            self.calls.answer(call, message)
        elif isinstance(message, (TableEvent, UnknownEvent)):
            return self._follow(message)
        elif isinstance(message, Unreadable):
            return self._unreadable(message)
        else:
            self._apply(message)
        return None

    def _logged_in(self, call: Call) -> None:
        if error := call.error:
            self._driver.drop(error)
        else:
            self._rejoin()

    def _rejoin(self) -> None:
        if self._watches_lobby:
            self.ask(WatchLobby(), math.inf, greeting=True)
        self._rejoining = len(self.seats)
        for seat in self.seats.values():
            self.ask(seat.join, greeting=True).answered = partial(self._rejoined, seat)
        self._resume()

    def _rejoined(self, seat: Seat, call: Call) -> None:
        error = call.error
        if error and is_passing(error):
            self._driver.drop(error)
            return
        if error:
            self._lose(seat, error)
        self._rejoining -= 1
        self._resume()

    def _resume(self) -> None:
        if not (self._rejoining or self.ending):
            self.calls.release()
            self._set(ConnectionState("online"))

    def _follow(self, event: Event | UnknownEvent) -> Fault | None:
        seat = self.seats.get(event.table)
        if seat is None:
            return None
        if event.seq != seat.seq + 1:
            if event.seq > seat.seq:
                self._driver.drop(
                    ConnectionFailed(f"table {event.table} skipped event {seat.seq + 1}")
                )
            return "gaps", f"at table {event.table}, seq {event.seq} came after {seat.seq}"
        seat.seq, public = event.seq, seat.public
        # Another session may have brought a shared table this far already.
        verdict = public.advance(event) if event.seq == public.view.seq + 1 else None
        if isinstance(event, CutWanted | ShoeStarted):
            self._tell(event, verdict, *self._follow_cut(seat))
        elif not isinstance(event, UnknownEvent):
            self._tell(event, verdict)
        if isinstance(event, TableClosed):
            self._lose(seat, Closed(f"table {event.table} has closed"))
        return None

    def _follow_cut(self, seat: Seat, now: int | None = None) -> list[CutNotUsed]:
        if not (seat.join.can_cut and seat.seated and self.welcome):
            return []
        view = seat.public.view
        warnings = seat.cutter.review(view)
        if turn := seat.cutter.take_turn(view, self.welcome.player_id):
            if (seconds := seconds_to_hold(turn, self._cut_after, now)) > 0:
                self._driver.later(seconds, partial(self._cut_unprompted, seat, turn))
            else:
                self.cut(view.table)
        return warnings

    def _cut_unprompted(self, seat: Seat, turn: CutWanted) -> None:
        if seat.public.view.cut_wanted == turn:
            self.cut(turn.table)

    def _unreadable(self, frame: Unreadable) -> Fault:
        if frame.id is None:
            reason = f"the server sent a message that cannot be read: {frame.reason}"
            self._driver.drop(ConnectionFailed(reason))
        elif call := self.calls.open.get(frame.id):
            self.calls.answer(call, UnreadableReply(f"cannot read the reply: {frame.reason}"))
        return "bad_messages", frame.reason

    def _apply(self, message: ServerMessage, request: Request | None = None) -> None:
        if isinstance(message, (BetOk, Position)):  # First, as load bots get little else.
            self.balances.update(message, message.purse)
            if seat := self.seats.get(message.table):
                seat.place(message.round, message.rev, message.stakes)
                self._driver.tell(message)
        elif isinstance(message, _SeatMessage):
            self._apply_to_seat(message, request)
        else:
            if isinstance(message, (Balance, Ok)):
                self.balances.update(message, message.purse)
            elif isinstance(message, Welcome):
                self.welcome = message
                self._login = Login(token=message.token, player_id=message.player_id)
                self.balances.update(message, None)
            elif isinstance(message, Renamed) and self.welcome:
                self.welcome = replace(self.welcome, name=message.name)
            self._driver.tell(message)

    def _apply_to_seat(
        self,
        message: _SeatMessage,
        request: Request | None,
    ) -> None:
        if isinstance(message, (Settled, Snapshot)):
            self.balances.update(message, message.purse)
        seat = self.seats.get(message.table)
        if seat is None:
            if not (isinstance(message, Snapshot) and isinstance(request, Join)):
                return
            public = self._driver.public_table(message)
            seat = self.seats[message.table] = Seat(request, public, self._kept_settlements)
        match message:
            case Settled() if not seat.settle(message):
                return
            case Pool():
                seat.pool = message
            case Leaderboard():
                seat.leaderboard = message
            case Place():
                seat.contest_place = message
            case DealPressed():
                seat.ready_for = message.round
            case Announcement(title=title, owner=owner, locked=locked, chat=chat):
                seat.public.view = replace(
                    seat.public.view,
                    title=title,
                    owner=owner,
                    locked=locked,
                    dealer_id=message.dealer_id,
                    chat=chat,
                )
            case Removed(reason=reason):
                why = "you were removed from" if reason == "banned" else "the invite changed at"
                self._lose(seat, Closed(f"{why} {seat.public.view.title or message.table}"))
            case Snapshot():
                self._start_over(seat, message)
                return
        self._driver.tell(message)

    def _meaning(self, call: Call, reply: Ok | Error) -> Ok | Error:
        """These two depend on what was asked. A refusal that leaves nothing to do becomes `Ok`."""
        match reply, call.request:
            case Ok(), Ready(table, round) if seat := self.seats.get(table):
                # A bet from another connection meanwhile may have taken the Deal back.
                if seat.rev(round) == seat.dealt_at_rev:
                    seat.ready_for = round
            case Error("stale_bet", _, int(rev), stakes), Bet(table, round) if table in self.seats:
                self.seats[table].place(round, rev, stakes or {})
            case Error("betting_closed"), Ready():
                return Ok()
            case Error("not_broke"), Rebuy() if call.resent:
                return Ok()
        return reply

    def _start_over(self, seat: Seat, snapshot: Snapshot) -> None:
        table, public = snapshot.table, seat.public
        before, was_over = public.view, public.has_ended(public.view.round)
        staked = bool(seat.stakes(before.round))
        if undone := seat.forget_undone(snapshot):
            self._driver.tell(Undone(table, undone))
        missed = seat.start_over(snapshot)
        verdict = public.start_over(snapshot)
        forgotten = seat.ready_for == snapshot.round and not snapshot.ready
        seat.ready_for = snapshot.round if snapshot.ready else None
        if forgotten and snapshot.phase == "betting" and not self._open(Bet, table):
            self.deal(table, snapshot.round)
        went_back = snapshot.round < before.round and snapshot.seq > before.seq
        # Unless this round is fetched, a server could swap its cards and drop the connection.
        if not was_over and (went_back or public.has_ended(before.round)):
            public.catching_up.add(before.round)
            call = self.ask(GetRound(table, before.round), math.inf)
            call.answered = partial(self._caught_up, seat, before, snapshot, staked)
        self._tell(*missed, snapshot, verdict, *self._follow_cut(seat, snapshot.now))

    def _caught_up(
        self, seat: Seat, before: Snapshot, after: Snapshot, staked: bool, call: Call
    ) -> None:
        public = seat.public
        public.catching_up.discard(before.round)
        try:
            record = call.result(RoundRecord)
        except UnreadableReply as error:
            self._tell(public.fail(ProofError(f"round {before.round}", str(error), before.round)))
        except BaccaratError:
            pass  # A store restored from a backup may not know the round. It stays unverified.
        else:
            # What is checked must be what was shown, and the snapshot has shown its result.
            shown = after.result and after.result.round == before.round
            if outcome := after.result if shown else record.outcome:
                self._tell(public.finish(before, outcome))
            self.receive(record.settled)
        match call.reply:
            case RoundRecord(bets=()) | Error("no_such_round") if staked:
                if before.round not in seat.settlements:
                    self._tell(Undone(before.table, (before.round,)))

    def _open(self, kind: type[Bet | Ready], table: str) -> list[Call]:
        calls = self.calls.open.values()
        return [c for c in calls if isinstance(c.request, kind) and c.request.table == table]

    def _lose(self, seat: Seat, error: BaccaratError) -> None:
        if self.seats.get(seat.join.table) is seat:
            del self.seats[seat.join.table]
            seat.ending = error
            self._driver.tell(TableLost(seat.join.table, error))

    def _set(self, state: ConnectionState) -> None:
        self.state = state
        self._driver.tell(state)

    def _tell(self, *updates: Update | None) -> None:
        for update in updates:
            if update:
                self._driver.tell(update)
