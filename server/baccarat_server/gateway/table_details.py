"""Reads about players' own tables: what one may have, one's own, and what an owner sees."""

from dataclasses import dataclass

from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.replies import Invite, MyTables, Reply, RuleSetOption, TableOptions
from baccarat_protocol.wire.requests import GetInvite, GetMyTables, GetTable, GetTableOptions
from baccarat_server.config import Config
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.invites import Invites
from baccarat_server.gateway.odds import OddsCounter
from baccarat_server.gateway.rooms import Rooms
from baccarat_server.gateway.sessions import Sessions
from baccarat_server.redis_link.link import Store
from baccarat_server.store import guests
from baccarat_server.store.controls import read_as_owner, read_controls
from baccarat_server.table.choices import choices_of, new_table
from baccarat_server.tokens import digest

DetailsRead = GetTable | GetMyTables | GetTableOptions | GetInvite

MOST_PEOPLE = 200


@dataclass
class TableDetailsReader:
    _store: Store
    _config: Config
    _rooms: Rooms
    _sessions: Sessions
    _invites: Invites
    _odds: OddsCounter

    async def read(self, connection: Connection, request: DetailsRead) -> Reply:
        store = self._store
        match request:
            case GetTableOptions():
                rule_sets = [
                    RuleSetOption(rules, await self._odds.fresh(rules))
                    for rules in RULE_SETS.values()
                ]
                defaults = choices_of(new_table(self._config.starting_balance))
                return TableOptions(defaults, tuple(rule_sets))
            case GetMyTables():
                player = self._sessions.require_player(connection).id
                return MyTables(await guests.read_visits(store, player))
            case GetTable():
                player = self._sessions.require_player(connection).id
                table = (await self._rooms.open(request.table)).name
                controls, invite = await read_as_owner(store, table, player)
                return await guests.read_details(store, table, controls, invite, MOST_PEOPLE)
            case GetInvite():
                room = await self._rooms.open(request.table)
                sponsor = await self._invites.check(connection, room, request.invite)
                if room.invite_digest is None:
                    return Invite(room.name, None)
                if digest(request.invite or "") == room.invite_digest:
                    return Invite(room.name, request.invite)
                controls, invite = await read_controls(store, room.name)
                if not sponsor and controls.owner != connection.player_id:
                    raise Refused("not_owner", "only the owner and their TVs may read the code")
                return Invite(room.name, invite)
