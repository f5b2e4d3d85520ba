"""Puts a backup's records into a store, which no server can open until the last is in."""

import secrets
from collections.abc import Iterable, Iterator
from pathlib import Path

from baccarat_server.embedded.redis_process import redis_at
from baccarat_server.maintenance.access import watch
from baccarat_server.maintenance.backup import Record
from baccarat_server.maintenance.key_kinds import kind_of
from baccarat_server.redis_link import admission
from baccarat_server.redis_link.address import Address
from baccarat_server.redis_link.errors import StoreError
from baccarat_server.redis_link.lane import Admitted, pairs
from baccarat_server.redis_link.link import Store
from baccarat_server.redis_link.paging import FIELDS_PER_PAGE, key_pages, scan_pages
from baccarat_server.redis_link.scripts import to_lua
from baccarat_server.store import leases
from baccarat_server.store.players import decode_profile
from baccarat_server.tasks import running

_ARGUMENTS_PER_BATCH = 10_000
_BYTES_PER_BATCH = 2**21

_Command = tuple[str, str, list[bytes]]


class _RestoreTarget(Store):
    """A store that connects whatever house it holds, even a damaged or half-restored one."""

    async def admit(self) -> Admitted:
        connection = await self.address.connect()
        try:
            await admission.read_info(connection, self.address)
            await admission.load_scripts(connection)
        except BaseException:
            await connection.disconnect(nowait=True)
            raise
        return Admitted(connection, self.address.replicas)


async def restore_house(
    location: str | Path, records: Iterable[Record], taken_at: int, replace: bool
) -> None:
    """`records` must have been checked: a bad one stops this halfway."""
    async with redis_at(location) as url:
        store = _RestoreTarget(Address.parse(url), "command", accepted_risks=())
        where = str(location) if isinstance(location, Path) else store.address.shown
        await store.try_once(where)
        restore = _Restore(store, where)
        try:
            async with running(store.reads.run(), watch(store, url)):
                await restore.begin(replace)
                await restore.carry_out(records, taken_at)
        except StoreError as error:
            if not restore.begun:
                raise
            raise StoreError(
                f"the restore did not finish ({error}); no server will open {where} until one has"
            ) from None


class _Restore:
    def __init__(self, store: Store, where: str) -> None:
        self.begun = False
        self._store = store
        self._where = where
        self._id = secrets.token_hex(8)
        self._batches = 0

    async def begin(self, replace: bool) -> None:
        if not replace and await self._has_remains():
            raise self._occupied()
        await leases.wait_for_none(self._store)
        outcome = await self._store.reads.script("restore_begin", restore=self._id, replace=replace)
        if outcome == b"occupied":
            raise self._occupied()
        if outcome == b"served":
            raise StoreError(
                f"a server is running on {self._where}; stop every one before a restore"
            )
        self.begun = True

    async def carry_out(self, records: Iterable[Record], taken_at: int) -> None:
        async for keys in key_pages(self._store):
            await self._call("restore_clear", keys=keys)
        house: dict[bytes, bytes] = {}

        def commands() -> Iterator[_Command]:
            for record in records:
                if record.key == "house":
                    house.update(pairs(record.flat))
                else:
                    yield from _commands(record)

        await self._write(commands())
        async for flat in scan_pages(self._store, "HSCAN", self._store.key("players")):
            tokens = ((decode_profile(profile).token, player) for player, profile in pairs(flat))
            fields = [part for token, who in tokens if token for part in (token.encode(), who)]
            await self._write([("HSET", "tokens", fields)] if fields else [])
        # These two name the Redis that the backup came from.
        kept = {
            name.decode(): value.decode()
            for name, value in house.items()
            if name not in (b"run", b"history")
        }
        await self._call("restore_finish", taken_at=taken_at, house=kept)

    async def _write(self, commands: Iterable[_Command]) -> None:
        batch: list[dict[str, object]] = []
        count = size = 0
        for name, key, values in commands:
            batch.append({"name": name, "key": key, "values": list(map(to_lua, values))})
            count, size = count + 3 + len(values), size + sum(map(len, values))
            if count >= _ARGUMENTS_PER_BATCH or size >= _BYTES_PER_BATCH:
                await self._send(batch)
                batch, count, size = [], 0, 0
        if batch:
            await self._send(batch)

    async def _send(self, batch: list[dict[str, object]]) -> None:
        self._batches += 1
        await self._call("restore_write", number=self._batches, commands=batch)

    async def _call(self, script: str, **arguments: object) -> None:
        if not await self._store.reads.script(script, restore=self._id, **arguments):
            raise StoreError("a server or another restore used the store meanwhile")

    async def _has_remains(self) -> bool:
        """Whether there is data that has lost its `house` key. The script looks at that one."""
        if await self._store.reads.command("EXISTS", self._store.key("house")):
            return False
        async for keys in key_pages(self._store):
            if any(kind_of(key) != "lane" for key in keys):
                return True
        return False

    def _occupied(self) -> StoreError:
        return StoreError(f"{self._where} already holds a house; --replace deletes it for good")


def _commands(record: Record) -> Iterator[_Command]:
    key, flat = record.key, record.flat
    match record.shape:
        case "hash":
            yield "HSET", key, flat
        case "zset":
            yield "ZADD", key, [part for member, score in pairs(flat) for part in (score, member)]
        case "list":
            yield "UNLINK", key, []
            for start in range(0, len(flat), FIELDS_PER_PAGE):
                yield "RPUSH", key, flat[start : start + FIELDS_PER_PAGE]
        case "stream":
            for start in range(0, len(flat), 3):
                yield "XADD", key, flat[start : start + 3]
