"""From the command line to a seat. What can fail does so before the screen is taken over."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from baccarat_client.sdk import BaccaratError, BadToken, Client, Refused
from baccarat_client.sdk.address import DEFAULT_URL
from baccarat_client.session.cutter import LONGEST_HOLD_SECONDS
from baccarat_client.terminal.identity import Identity
from baccarat_client.terminal.model import TableModel
from baccarat_protocol.errors import UsageError
from baccarat_protocol.wire.names import clean_name

_TABLES_SUGGESTED = 10


@dataclass(frozen=True, slots=True)
class JoinOptions:
    """Where to go, and as whom. A link in `url` fills in what is left out."""

    url: str | None
    table: str | None = None
    invite: str | None = None
    playing: bool = False
    name: str | None = None
    token: str | None = None


class _NotInvited(BaccaratError):
    """The table is private, and no right code was given."""


@asynccontextmanager
async def join_table(options: JoinOptions) -> AsyncIterator[TableModel]:
    client = Client(
        DEFAULT_URL if options.url is None else options.url,
        cut_after=LONGEST_HOLD_SECONDS,
        can_squeeze=True,
    )
    token = options.token or client.address.token
    if options.name is not None:
        _check_name(options.name, token or client.address.code)
    async with client:
        identity = Identity(client) if options.playing else None
        # The table is found first, so that a mistyped one does not leave a new player behind.
        try:
            name = await _find_table(client, options)
        except _NotInvited:
            # A guest needs no invite, but the table must first know who they are.
            if identity is None or options.name is not None:
                raise
            await _log_in(identity, client, options, token)
            name = await _find_table(client, options)
        else:
            if identity:
                await _log_in(identity, client, options, token)
        # Watching first would open a round, and so cost the player the cut of a new shoe.
        yield TableModel(client, await client.join(name, invite=options.invite), identity)


async def _log_in(
    identity: Identity, client: Client, options: JoinOptions, token: str | None
) -> None:
    if token:
        await _recover(identity, token)
    elif client.address.code:
        await identity.take_over(client.address.code)
    elif options.name is not None:
        await identity.play_as(options.name)
    else:
        await identity.come_back()


def _check_name(name: str, token: str | None) -> None:
    if token:
        raise UsageError("a token already says who you are, so leave out --name")
    try:
        clean_name(name)
    except Refused as refused:
        raise UsageError(f"--name: {refused}") from None


async def _recover(identity: Identity, token: str) -> None:
    try:
        await identity.recover(token)
    except BadToken:
        raise BaccaratError("no player has this token; ask the operator for a new one") from None


async def _find_table(client: Client, options: JoinOptions) -> str:
    named = options.table or client.address.table
    try:
        await client.shoes(named or "main", limit=1, invite=options.invite)
        return named or "main"
    except Refused as refused:
        if refused.code == "bad_invite":
            raise _NotInvited(f"{refused} (pass --invite CODE, or the whole link)") from None
        if refused.code != "no_such_table":
            raise
    public = [listed.table for listed in await client.lobby()]
    if named is None and public:
        return public[0]
    choice = ", ".join(public[:_TABLES_SUGGESTED]) or "no public tables"
    raise BaccaratError(f"there is no table {named or 'main'!r}; this server has {choice}")
