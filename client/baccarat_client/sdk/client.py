"""The client: one player or spectator, at any number of a server's tables."""

import logging
from collections.abc import AsyncIterator, Callable
from typing import Any, Literal, Self
from weakref import WeakSet

from msgspec.structs import replace

from baccarat_client.sdk.address import DEFAULT_URL, Address
from baccarat_client.sdk.clock import StoreClock
from baccarat_client.sdk.connection import Connection
from baccarat_client.sdk.dealing import Dealing
from baccarat_client.sdk.feed import Feed
from baccarat_client.sdk.owner import OwnedTable, new_key
from baccarat_client.sdk.table import Table
from baccarat_client.session.cutter import LONGEST_HOLD_SECONDS
from baccarat_client.session.errors import Closed
from baccarat_client.session.updates import (
    ConnectionState,
    CutNotUsed,
    RealCards,
    TableLost,
    Update,
)
from baccarat_protocol.errors import UsageError
from baccarat_protocol.wire import replies, requests
from baccarat_protocol.wire.codecs import JSON, MSGPACK
from baccarat_protocol.wire.events import HistoryEvent

Encoding = Literal["msgpack", "json"]
ENCODINGS = {"msgpack": MSGPACK, "json": JSON}

logger = logging.getLogger(__name__)


class Client:
    """Use it in `async with`. `name` makes a new player, `token` brings one back, and with
    neither it is a spectator.

    After a first connection it reconnects by itself, for `give_up_after` seconds or for ever, and
    calls wait meanwhile. `verify` checks every hand against the shoe's commitment. With `can_cut`,
    a player who is not a bot cuts the shoe in their turn: by `Table.cut`, or else by itself after
    `cut_after` seconds. With `can_squeeze`, a squeeze table waits for `Table.turn_card`.
    """

    def __init__(
        self,
        url: str = DEFAULT_URL,
        *,
        name: str | None = None,
        token: str | None = None,
        bot: bool = False,
        encoding: Encoding = "msgpack",
        verify: bool = True,
        give_up_after: float | None = None,
        can_cut: bool = True,
        cut_after: float = 0,
        can_squeeze: bool = False,
    ) -> None:
        if encoding not in ENCODINGS:
            raise UsageError(f"the encoding is 'msgpack' or 'json', not {encoding!r}")
        if not 0 <= cut_after <= LONGEST_HOLD_SECONDS:
            raise UsageError(f"cut_after is 0 to {LONGEST_HOLD_SECONDS} seconds, not {cut_after}")
        self.address = Address.parse(url)
        self._can_cut = can_cut
        self._can_squeeze = can_squeeze
        self.tables: dict[str, Table] = {}
        self._listeners: list[Callable[[Update], object]] = []
        self._feeds: WeakSet[Feed] = WeakSet()
        self._connection = Connection(
            self.address,
            ENCODINGS[encoding],
            _login_request(name, token, bot),
            verify=verify,
            give_up_after=give_up_after,
            cut_after=cut_after,
            listener=self._tell,
        )
        self._session = self._connection.session
        self._ask = self._connection.ask

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def open(self) -> None:
        """Connect and log in. A failure is raised at once, and not retried."""
        await self._connection.open()

    async def close(self) -> None:
        """Leave every table, so that nobody waits for this player, and hang up."""
        await self._connection.close()

    @property
    def state(self) -> ConnectionState:
        return self._session.state

    @property
    def welcome(self) -> replies.Welcome | None:
        return self._session.welcome

    @property
    def token(self) -> str | None:
        """The secret that brings this player back."""
        return self.welcome.token if self.welcome else None

    @property
    def balance(self) -> int:
        """The player's real balance, in cents. Stakes on the table have already left it."""
        return self._session.balances.of(None)

    @property
    def clock(self) -> StoreClock:
        return self._connection.clock

    @property
    def store_down(self) -> bool:
        """Whether the server could not reach Redis when the clock was last set."""
        return self._connection.store_down

    def now(self) -> float:
        """The store's clock in Unix milliseconds, whatever this machine's clock says."""
        return self.clock.now()

    async def set_clock(self, samples: int = 5) -> None:
        """Read the store's clock with more care than each connection does by itself."""
        await self._connection.set_clock(samples)

    def listen(self, listener: Callable[[Update], object]) -> Callable[[], None]:
        """Call `listener` after each update has been applied. Returns the way to stop."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def updates(self, backlog: int = 10_000) -> Feed:
        """Every update from now on, for `async for`. It ends when the client does."""
        feed = Feed(backlog)
        self._feeds.add(feed)
        if self._session.ending:
            feed.end(self._session.ending)
        return feed

    async def login(
        self,
        name: str | None = None,
        *,
        token: str | None = None,
        bot: bool = False,
        player_id: str | None = None,
        code: str | None = None,
    ) -> replies.Welcome:
        """Turn a spectator into a player, at the tables already joined too.

        With the token's `player_id`, a `BadToken` says whether that player is recoverable.
        The `code` of a device link stands in for a token.
        """
        request = requests.Login(code=code) if code else _login_request(name, token, bot, player_id)
        if request is None:
            raise UsageError("a login needs a name or a token")
        welcome = await self._ask(request, replies.Welcome)
        for seat in list(self._session.seats.values()):
            await self._ask(seat.join, replies.Snapshot)
        return welcome

    async def rename(self, name: str) -> None:
        """Take a new name, which `welcome` then has."""
        await self._ask(requests.Rename(name), replies.Ok)

    async def link_device(self) -> replies.DeviceLink:
        """A link, good for five minutes, that opens the lobby as this player on another device."""
        request = requests.LinkDevice(self.token or "", f"{self.address.http_url}/")
        return await self._ask(request, replies.DeviceLink)

    async def join(self, table: str | None = None, *, invite: str | None = None) -> Table:
        """Sit at a table, or watch it: the one named, else the URL's, else `main`."""
        name = table or self.address.table or "main"
        request = requests.Join(
            name, self._invite(name, invite), can_cut=self._can_cut, can_squeeze=self._can_squeeze
        )
        await self._ask(request, replies.Snapshot)
        if name not in self.tables:
            raise Closed(f"table {name} closed as you joined it")
        return self.tables[name]

    async def leave(self, table: str) -> None:
        """Stop following a table. Accepted stakes stand."""
        if self.tables.pop(table, None):
            await self._connection.answer(self._session.leave(table))

    async def lobby(self) -> list[replies.LobbyTable]:
        """Every public table."""
        tables: list[replies.LobbyTable] = []
        while True:
            page = await self._ask(requests.GetLobby(offset=len(tables)), replies.Lobby)
            tables += page.tables
            if not page.tables or len(tables) >= page.total:
                return tables

    async def watch_lobby(self, on: bool = True) -> None:
        """Get `LobbyNews` updates: the whole lobby now and on each reconnection, then changes."""
        (await self._connection.answer(self._session.watch_lobby(on))).result(replies.Ok)

    async def create_table(self, title: str, **settings: Any) -> OwnedTable:
        """Start a private table with its own chips. `table_options` has the settings."""
        request = requests.CreateTable(title, settings, new_key())
        return self.own((await self._ask(request, replies.TableCreated)).table)

    def own(self, table: str) -> OwnedTable:
        """An owner's powers at a table. Each is refused unless this player owns it."""
        return OwnedTable(table, self._connection)

    def deal_at(self, table: Table) -> Dealing:
        """The dealer's steps at a joined table of real cards. Each is refused to anyone else."""
        return Dealing(table, self._connection)

    async def table_options(self) -> replies.TableOptions:
        """A new table's default settings, and the rule sets with their house edges."""
        return await self._ask(requests.GetTableOptions(), replies.TableOptions)

    async def my_tables(self) -> tuple[replies.MyTable, ...]:
        """The private tables that the player owns or has sat at, the latest first."""
        return (await self._ask(requests.GetMyTables(), replies.MyTables)).tables

    async def knock(self, table: str, *, invite: str | None = None) -> None:
        """Ask to be let in to a locked table. A `KnockAnswered` update follows, some time."""
        await self._ask(requests.Knock(table, self._invite(table, invite)), replies.Ok)

    async def standings(
        self, table: str, *, offset: int = 0, limit: int = 100, invite: str | None = None
    ) -> replies.Standings:
        request = requests.GetStandings(table, offset, limit, self._invite(table, invite))
        return await self._ask(request, replies.Standings)

    async def history_page(
        self,
        table: str,
        *,
        cursor: str | None = None,
        round: int | None = None,
        backwards: bool = False,
        limit: int = 100,
        invite: str | None = None,
        own: bool = False,
    ) -> replies.History:
        """One page of a table's history, from one end, a `round` or a `cursor`.

        With `own`, its `settled` has the player's settlements of those rounds.
        """
        invite = self._invite(table, invite)
        request = requests.GetHistory(table, cursor, round, backwards, limit, invite, own)
        return await self._ask(request, replies.History)

    async def history(
        self,
        table: str,
        *,
        round: int | None = None,
        backwards: bool = False,
        invite: str | None = None,
    ) -> AsyncIterator[HistoryEvent]:
        """A table's whole history, or all from `round` on, holding one page at a time."""
        cursor = None
        while True:
            page = await self.history_page(
                table,
                cursor=cursor,
                round=None if cursor else round,
                backwards=backwards,
                limit=requests.MAX_HISTORY_PAGE,
                invite=invite,
            )
            for event in page.events:
                yield event
            if (cursor := page.cursor) is None:
                return

    async def shoes(
        self, table: str, *, before: int | None = None, limit: int = 5, invite: str | None = None
    ) -> tuple[replies.PastShoe, ...]:
        """Finished shoes with their roads, newest first."""
        request = requests.GetShoes(table, before, limit, self._invite(table, invite))
        return (await self._ask(request, replies.Shoes)).shoes

    async def round(
        self, table: str, number: int, *, invite: str | None = None
    ) -> replies.RoundRecord:
        """A round's permanent record, with this player's own bets."""
        request = requests.GetRound(table, number, self._invite(table, invite))
        return await self._ask(request, replies.RoundRecord)

    async def results(self, table: str, *, invite: str | None = None) -> replies.Results:
        """The player's totals at a table, with all their rounds still on record, newest first."""
        request = requests.GetResults(table, invite=self._invite(table, invite))
        page = first = await self._ask(request, replies.Results)
        played = list(first.played)
        while page.next_round:
            page = await self._ask(replace(request, round=page.next_round), replies.Results)
            played += page.played
        whole = replace(first, played=tuple(played), next_round=None, archived=page.archived)
        if whole.hands is not None:
            return whole
        dealt = [each.settled for each in played if not each.settled.void]
        wins = (each.returned - sum(each.stakes.values()) for each in dealt)
        return replace(whole, hands=len(dealt), best_win=max([0, *wins]))

    async def contest_result(
        self, table: str, number: int | None = None, *, invite: str | None = None
    ) -> replies.ContestResult:
        """A contest, or else the table's latest, with every entrant's chips after each hand."""
        request = requests.GetContest(table, number, invite=self._invite(table, invite))
        whole = await self._ask(request, replies.ContestResult)
        while len(whole.rows) < whole.total:
            request = replace(request, contest=whole.contest.number, offset=len(whole.rows))
            page = await self._ask(request, replies.ContestResult)
            whole = replace(page, rows=whole.rows + page.rows)
        return whole

    async def odds(self, table: str, *, invite: str | None = None) -> replies.Odds:
        """The exact odds of each spot, from a fresh shoe and for the next hand."""
        return await self._ask(requests.GetOdds(table, self._invite(table, invite)), replies.Odds)

    def _invite(self, table: str, given: str | None) -> str | None:
        if given is None and table in self._session.seats:
            return self._session.seats[table].join.invite
        if given is None and self.address.table in (None, table):
            return self.address.invite
        return given

    def _tell(self, update: Update) -> None:
        if isinstance(update, TableLost):
            self.tables.pop(update.table, None)
        elif isinstance(update, RealCards):
            logger.warning("Table %s. %s", update.table, update)
        elif isinstance(update, CutNotUsed):
            logger.warning("Table %s, shoe %d. %s", update.table, update.shoe, update)
        for name, seat in self._session.seats.items():
            if name not in self.tables:
                self.tables[name] = Table(seat, self._connection)
        for feed in self._feeds:
            feed.put(update)
            if isinstance(update, ConnectionState) and self._session.ending:
                feed.end(self._session.ending)
        for listener in tuple(self._listeners):
            try:
                listener(update)
            except Exception:
                logger.exception("a listener failed on %s", type(update).__name__)


def _login_request(
    name: str | None, token: str | None, bot: bool, player_id: str | None = None
) -> requests.Login | None:
    if token is not None:
        return requests.Login(token=token, player_id=player_id)
    return None if name is None else requests.Login(name=name, bot=bot)
