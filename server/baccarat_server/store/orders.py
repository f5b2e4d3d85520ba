"""What an owner may do to their table, and the operator to any. Redis checks whose it is."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from baccarat_protocol.game.money import CEILING, dollars
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.names import clean_title
from baccarat_protocol.wire.replies import TableCreated
from baccarat_protocol.wire.requests import (
    AddEntrant,
    Admit,
    Ban,
    EndContest,
    Grant,
    NewGame,
    StartContest,
    TableOrder,
    UpdateTable,
)
from baccarat_server.redis_link.link import Store
from baccarat_server.store.controls import Controls, read_controls
from baccarat_server.store.feed import FeedPosition
from baccarat_server.table.choices import MOST_CHIPS, new_table, with_choices
from baccarat_server.table.contests import checked_terms
from baccarat_server.table.settings import TableSettings
from baccarat_server.tokens import digest, legible_code

# Below the ceiling, so that winnings still fit.
MOST_AFTER_GRANT = CEILING // 10
_INVITE_LENGTH = 12

_REFUSALS = {
    "no_such_table": ("no_such_table", "there is no such table"),
    "not_owner": ("not_owner", "only the table's owner may do that"),
    "too_fast": ("rate_limited", "this table has had too many changes; wait a minute"),
    "unknown_player": ("no_such_player", "no player has that id"),
    "not_a_guest": ("no_such_player", "that player has not sat at this table"),
    "bot_owner": ("not_allowed", "a bot cannot own a table"),
    "no_owner": ("not_allowed", "only a table with an owner has a dealer; hand it over first"),
    "dealer_has_stakes": ("not_allowed", "that player has stakes on this round, so cannot deal it"),
    "own_ban": ("not_allowed", "the owner cannot be removed; hand the table over first"),
    "house_chips": ("not_allowed", "this table has no chips of its own, only the house's"),
    "closed": ("not_allowed", "the table is closed"),
    "contest_running": ("contest_running", "not during a contest; end it first"),
    "contest_result": ("not_allowed", "these standings are a contest's result; start a new game"),
    "no_contest": ("no_such_contest", "no contest is running at this table"),
    "too_little": ("insufficient_funds", "that is more than the player has, stakes aside"),
    "too_much": ("balance_ceiling", f"a grant stops at a balance of {dollars(MOST_AFTER_GRANT)}"),
    "player_full": ("too_many_tables", "you have as many open tables as a player may; close one"),
    "heir_full": ("too_many_tables", "that player has as many open tables as a player may"),
    "address_full": ("too_many_tables", "too many tables have been started from your address"),
    "house_full": ("too_many_tables", "this house has no room for another table"),
}  # fmt: skip


class Quotas(Struct, frozen=True):
    """How many open tables there may be."""

    per_player: int
    per_address: int
    in_house: int


class _Outcome(Struct):
    refused: str | None = None
    feed_position: FeedPosition = (0, 0)
    table: str = ""
    invite: str = ""


@dataclass(frozen=True)
class Order:
    """One order, `by` a player or else by the operator, who has no `quotas`.

    Another with the same `request`, within `remember_seconds`, is a repeat and changes nothing.
    """

    store: Store
    by: str | None = None
    quotas: Quotas | None = None
    address: str | None = None
    request: str = field(default_factory=lambda: secrets.token_hex(8))
    remember_seconds: int = 600

    async def create(
        self, owner: str, title: str, choices: Mapping[str, Any], house_balance: int
    ) -> TableCreated:
        invite = legible_code(_INVITE_LENGTH)
        settings = with_choices(new_table(house_balance), choices)
        outcome = await self._run(
            "table_create",
            f"_{legible_code(10)}",
            owner=owner,
            settings=_json(
                replace(settings, title=clean_title(title), invite_digest=digest(invite))
            ),
            invite=invite,
            pass_key=secrets.token_hex(16),
        )
        return TableCreated(outcome.table, outcome.invite)

    async def give(self, order: TableOrder) -> FeedPosition:
        """Returns the place in the feed by which the order has been told."""
        while True:
            script, arguments = await self._script_for(order)
            outcome = await self._run(script, order.table, **arguments)
            # The arguments were worked out from settings that have changed since.
            if outcome.refused != "changed":
                return outcome.feed_position

    async def reset_standings(self, table: str) -> None:
        await self._run("table_reset_standings", table)

    async def _script_for(self, order: TableOrder) -> tuple[str, dict[str, object]]:
        match order:
            case Grant(player_id=player, amount=amount):
                if not 0 < abs(amount) <= MOST_CHIPS:
                    most = dollars(MOST_CHIPS)
                    raise Refused("bad_message", f"a grant is $0.01 to {most}, either way")
                return "table_grant", {"player": player, "amount": amount, "most": MOST_AFTER_GRANT}
            case Ban():
                return "table_ban", {"player": order.player_id}
            case Admit():
                return "table_admit", {"player": order.player_id, "allow": order.allow}
            case NewGame():
                return "table_new_game", {}
            case EndContest():
                return "contest_end", {"outcome": "abandoned" if order.abandon else "ended_early"}
            case AddEntrant():
                return "contest_enter", {"player": order.player_id}
        controls, _ = await read_controls(self.store, order.table)
        # A former owner's request may be the repeat of a handover, which only Redis can tell.
        may = self.by in (None, controls.owner)
        if isinstance(order, StartContest):
            terms = checked_terms(order, controls.settings.rules) if may else None
            return "contest_start", {"old_settings": controls.settings_json, "terms": terms}
        fields, news = _differences(controls, order) if may else ({}, [])
        return "table_update", {
            "old_settings": controls.settings_json,
            "set": fields,
            "announcements": news,
            "changes_rules": _changes_rules(controls, fields),
        }

    async def _run(self, script: str, table: str, **arguments: object) -> _Outcome:
        self.store.players.require_up()
        outcome = await self.store.players.script_as(
            _Outcome,
            script,
            table=table,
            by=self.by,
            limits=self.quotas,
            address=self.address,
            request=self.request,
            remember_seconds=self.remember_seconds,
            **arguments,
        )
        if outcome.refused in _REFUSALS:
            raise Refused(*_REFUSALS[outcome.refused], reason=outcome.refused)
        return outcome


def _differences(
    old: Controls, change: UpdateTable
) -> tuple[dict[str, str], list[dict[str, object]]]:
    """The stored fields to set, and what to announce."""
    fields: dict[str, str] = {}
    news: list[dict[str, object]] = []
    settings = old.settings
    if change.settings and (chosen := with_choices(settings, change.settings)) != settings:
        if replace(chosen, chat=settings.chat) != settings:
            news.append({"what": "settings"})
        if chosen.has_chat != settings.has_chat:
            news.append({"what": "chat_on" if chosen.has_chat else "chat_off"})
        settings = chosen
    if change.title is not None and (title := clean_title(change.title)) != settings.title:
        settings = replace(settings, title=title)
        news.append({"what": "title"})
    if change.new_invite:
        fields["invite"] = legible_code(_INVITE_LENGTH)
        settings = replace(settings, invite_digest=digest(fields["invite"]))
        news.append({"what": "invite"})
    if change.drop_tvs:
        fields["pass_key"] = secrets.token_hex(16)
        news.append({"what": "tvs"})
    if settings != old.settings:
        fields["settings"] = _json(settings)
    for switch, on, off in (
        ("locked", "locked", "unlocked"),
        ("paused", "paused", "resumed"),
        ("closed", "closing", "reopened"),
    ):
        if (wanted := getattr(change, switch)) not in (None, getattr(old, switch)):
            fields[switch] = str(int(wanted))
            news.append({"what": on if wanted else off})
    if change.bots not in (None, old.bots):
        fields["bots"] = str(change.bots)
        news.append({"what": "bots", "amount": change.bots})
    if change.owner is not None and change.owner != old.owner:
        fields["owner"] = change.owner
        news.append({"what": "owner", "player_id": change.owner})
    if change.dealer_id not in (None, old.dealer_id or change.owner or old.owner):
        assert change.dealer_id is not None
        fields["dealer_id"] = change.dealer_id
        news.append({"what": "dealer", "player_id": change.dealer_id})
    return fields, news


def _changes_rules(old: Controls, fields: Mapping[str, str]) -> bool:
    new = msgspec.json.decode(fields.get("settings", old.settings_json), type=TableSettings)
    return new.rules != old.settings.rules


def _json(settings: TableSettings) -> str:
    return msgspec.json.encode(settings).decode()
