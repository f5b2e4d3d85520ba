"""What an audit reads. Whatever play can change comes with the ledger entry that it is as of."""

import struct
from collections.abc import AsyncIterator

import msgspec
from msgspec import Raw, Struct, msgpack

from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.events import HistoryEvent
from baccarat_server.maintenance.key_kinds import kind_of
from baccarat_server.redis_link.lane import pairs
from baccarat_server.redis_link.link import Store
from baccarat_server.redis_link.paging import FIELDS_PER_PAGE, key_pages, split_id, stream_pages
from baccarat_server.redis_link.scripts import from_lua
from baccarat_server.store.boundary import read_boundary
from baccarat_server.store.ledger import Account, LedgerEntry, decode_entry

_decode_event = msgpack.Decoder(HistoryEvent).decode


class Unreadable(BaccaratError):
    """A stored record is not in the form that a server writes."""


class TableMark(Struct, frozen=True):
    """`unpaid` counts the bettors of `round` who are still to be settled."""

    as_of: int
    round: int
    seq: int
    unpaid: int


class _Accounts(Struct):
    as_of: int
    cursor: str
    flat: list[Raw]


async def read_latest_entry(store: Store) -> int:
    return int(await store.reads.command("HGET", store.key("house"), "ledger") or 0)


async def read_time(store: Store) -> int:
    seconds, micros = map(int, await store.reads.command("TIME"))
    return seconds * 1000 + micros // 1000


async def read_table_mark(store: Store, table: str) -> TableMark:
    return await store.reads.script_as(TableMark, "audit_table", table=table)


async def read_wallets(store: Store) -> list[str]:
    """Those that have an account."""
    names = {key async for keys in key_pages(store) for key in keys if kind_of(key) == "accounts"}
    return sorted(name.partition(":")[2] for name in names)


async def read_accounts(
    store: Store, wallet: str
) -> AsyncIterator[tuple[int, list[tuple[str, Account]]]]:
    """Pages of accounts, each with the entry that it is as of."""
    cursor = "0"
    while True:
        page = await store.reads.script_as(
            _Accounts, "audit_accounts", wallet=wallet, cursor=cursor, count=FIELDS_PER_PAGE
        )
        yield page.as_of, [_account(*pair) for pair in pairs(list(map(from_lua, page.flat)))]
        if (cursor := page.cursor) == "0":
            return


async def read_history(
    store: Store, table: str, before: bytes | None = None
) -> AsyncIterator[tuple[int, HistoryEvent]]:
    """Each event that is not archived, and its round. A shoe change has the round before it."""
    start, last = (
        (await read_boundary(store, table)).history_from,
        b"(" + before if before else b"+",
    )
    async for page in stream_pages(store, store.key("history", table), start, last):
        for entry_id, fields in page:
            try:
                event = _decode_event(fields[1])
            except (msgspec.DecodeError, ValueError) as error:
                raise Unreadable(
                    f"history entry {entry_id.decode()} of table {table} cannot be read: {error}"
                ) from None
            yield split_id(entry_id)[0], event


async def read_ledger(
    store: Store, last: int, after: int = 0
) -> AsyncIterator[tuple[int, LedgerEntry]]:
    """Each entry up to `last`, and its number."""
    async for page in stream_pages(
        store, store.key("ledger"), b"0-%d" % (after + 1), b"0-%d" % last
    ):
        for entry_id, fields in page:
            number = split_id(entry_id)[1]
            try:
                entry = decode_entry(fields[1])
            except (msgspec.DecodeError, ValueError) as error:
                raise Unreadable(f"ledger entry {number} cannot be read: {error}") from None
            yield number, entry


def _account(player: bytes, packed: bytes) -> tuple[str, Account]:
    name = player.decode(errors="replace")
    try:
        account = Account.unpack(packed)
        # Unpacking rounds, which would hide a fraction of a cent.
        if struct.pack("<ddd", *account) == packed:
            return name, account
    except (struct.error, ValueError, OverflowError):
        pass
    raise Unreadable(f"the account of player {name} cannot be read")
