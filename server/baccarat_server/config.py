"""The TOML config. Amounts are dollars in the file, and cents from here on."""

import difflib
import ipaddress
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import fields, replace

from baccarat_protocol.errors import BaccaratError, UsageError
from baccarat_protocol.game.cards import Card, parse_card
from baccarat_protocol.game.hand import MOST_CARDS, deal
from baccarat_protocol.game.money import DOLLAR, dollars
from baccarat_protocol.game.rules import MOST_TIE_PAYS, RULE_SETS, Rules, SideBet
from baccarat_protocol.wire.names import clean_title
from baccarat_server.table.choices import WhoDeals, with_dealer
from baccarat_server.table.settings import STARTING_BALANCE, Pace, TableSettings
from baccarat_server.tokens import digest

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

MAX_INVITE_LENGTH = 64

_LEAST_LIKENESS = 0.62
_DEFAULT_TABLES: dict[str, Any] = {
    "main": {"rules": "standard"},
    "ties-lose": {"rules": "ties-lose"},
    "six-deck": {"rules": "six-deck"},
    "squeeze": {"rules": "standard", "squeeze": True},
}
_TABLE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}")

_Count = Annotated[int, Meta(ge=0, le=10**9)]
_Seconds = Annotated[float, Meta(ge=0.05, le=86_400)]
_Pause = Annotated[float, Meta(ge=0, le=3_600)]
_Dollars = Annotated[float, Meta(ge=1, le=10**9)]
_Section = TypeVar("_Section", bound=Struct)


class Limits(Struct, frozen=True):
    """0 lifts any of the first four."""

    messages_per_second: _Count = 50
    new_players_per_minute: _Count = 60
    connections_per_address: _Count = 500
    invite_guesses_per_minute: _Count = 10
    joins_per_connection: Annotated[int, Meta(ge=1, le=10_000)] = 32
    buffered_bytes: Annotated[int, Meta(ge=16_384, le=2**30)] = 2**20
    handshake_seconds: _Seconds = 10
    heartbeat_seconds: _Seconds = 20
    tables_per_player: Annotated[int, Meta(ge=1, le=50)] = 5
    tables_per_address: Annotated[int, Meta(ge=1, le=1000)] = 20
    player_tables_in_house: Annotated[int, Meta(ge=1, le=10**6)] = 20_000
    unused_table_days: Annotated[float, Meta(gt=0, le=36_500)] = 30


class Config(Struct, frozen=True):
    starting_balance: int
    tables: dict[str, TableSettings]
    limits: Limits
    trusted_proxies: tuple[Network, ...]
    allowed_origins: tuple[str, ...]
    invites: dict[str, str]
    player_tables: bool
    # Not from the file: `--host`, if it is a loopback address or a name for one.
    loopback_host: str | None = None


class _File(Struct):
    starting_balance: _Dollars = STARTING_BALANCE // DOLLAR
    player_tables: bool = True
    trusted_proxies: tuple[str, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    limits: dict[str, Any] = {}
    tables: dict[str, Any] = {}


class _Table(Struct):
    title: str | None = None
    rules: str = "standard"
    betting_seconds: _Seconds = Pace().betting_ms / 1000
    card_seconds: _Pause = Pace().card_ms / 1000
    result_seconds: _Pause = Pace().result_ms / 1000
    dealer: WhoDeals = "server"
    abandon_seconds: _Seconds = Pace().abandon_ms / 1000
    deal_when_empty: bool = False
    squeeze: bool = False
    squeeze_seconds: Annotated[float, Meta(ge=1, le=120)] = Pace().squeeze_ms / 1000
    chat: bool | None = None
    invite: str | None = None
    cards: Annotated[list[str], Meta(min_length=1, max_length=1000)] | str | None = None
    # The rest override the fields of the same name in the rule set.
    decks: Annotated[int, Meta(ge=1, le=12)] = 0
    reshuffle: Literal["cut_card", "every_hand"] = "cut_card"
    tie_pays: Annotated[int, Meta(ge=1, le=MOST_TIE_PAYS)] = 0
    on_tie: Literal["push", "lose"] = "push"
    commission_percent: Annotated[int, Meta(ge=0, le=100)] = 0
    commission_step: Annotated[float, Meta(ge=0.01, le=1)] = 0
    banker_six_pays_half: bool = False
    banker_three_card_seven_pushes: bool = False
    min_bet: _Dollars = 0
    max_bet: _Dollars = 0
    side_bets: tuple[str, ...] = ()
    side_bets_until_hand: Annotated[int, Meta(ge=1, le=1000)] = 0


class _BadKey(UsageError):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")


def load_config(path: Path | str | None) -> Config:
    """The defaults if there is no `path`. Raises UsageError, naming the file and the key."""
    if path is None:
        return _config({})
    try:
        return _config(tomllib.loads(Path(path).read_text("utf-8-sig")))
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path}: this is not UTF-8 text; save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{path}: this is not valid TOML: {error}") from None
    except _BadKey as error:
        raise UsageError(f"{path}: {error}") from None


def _config(document: dict[str, Any]) -> Config:
    file = _read(document, _File, "")
    sections = file.tables or _DEFAULT_TABLES
    with _blame("trusted_proxies"):
        proxies = tuple(ipaddress.ip_network(text, strict=False) for text in file.trusted_proxies)
    origins = tuple(origin.lower().rstrip("/") for origin in file.allowed_origins)
    for origin in origins:
        if not re.fullmatch(r"https?://[^/\s*]+", origin):
            raise _BadKey("allowed_origins", f"{origin!r} is not like https://example.org")
    balance = _cents(file.starting_balance, "starting_balance")
    config = Config(
        balance,
        {name: _table(name, section, balance) for name, section in sections.items()},
        _read(file.limits, Limits, "limits."),
        proxies,
        origins,
        {name: section["invite"] for name, section in sections.items() if "invite" in section},
        file.player_tables,
    )
    for name, table in config.tables.items():
        if table.rules.min_bet > config.starting_balance:
            raise _BadKey(
                f"tables.{name}.min_bet",
                f"{dollars(table.rules.min_bet)} is above starting_balance, "
                f"{dollars(config.starting_balance)}, so a new player could never bet there",
            )
    return config


def _table(name: str, section: object, starting_balance: int) -> TableSettings:
    if not _TABLE_NAME.fullmatch(name):
        raise _BadKey(f"tables.{name!r}", "a table's name is 1 to 32 letters, digits, - or _")
    if not isinstance(section, dict):
        raise _BadKey(f"tables.{name}", "settings belong under a heading such as [tables.main]")
    where = f"tables.{name}."
    table = _read(section, _Table, where)
    with _blame(where + "cards"):
        script = () if table.cards is None else _script(table.cards)
    if table.invite is not None and not 4 <= len(table.invite.strip()) <= MAX_INVITE_LENGTH:
        raise _BadKey(where + "invite", f"a code has 4 to {MAX_INVITE_LENGTH} characters")
    with _blame(where + "title"):
        title = None if table.title is None else clean_title(table.title)
    seconds = (
        table.betting_seconds,
        table.card_seconds,
        table.result_seconds,
        table.squeeze_seconds,
    )
    pace = Pace(*(round(amount * 1000) for amount in seconds))
    rules = replace(_rules(table, section, where), scripted=bool(script))
    with _blame(where + "dealer"):
        rules = with_dealer(rules, table.dealer)
    return TableSettings(
        rules,
        replace(pace, abandon_ms=round(table.abandon_seconds * 1000)),
        table.deal_when_empty,
        script,
        digest(table.invite) if table.invite else None,
        title,
        starting_balance,
        squeeze=table.squeeze,
        chat=table.chat,
    )


def _rules(table: _Table, given: Iterable[str], where: str) -> Rules:
    _choose(table.rules, RULE_SETS, where + "rules", "rule set")
    for spot in table.side_bets:
        _choose(spot, get_args(SideBet), where + "side_bets", "side bet")
    overrides = {key: getattr(table, key) for key in given if key in Rules.__struct_fields__}
    for key in overrides.keys() & {"min_bet", "max_bet", "commission_step"}:
        overrides[key] = _cents(overrides[key], where + key)
        if key != "commission_step" and overrides[key] % DOLLAR:
            raise _BadKey(where + key, "stakes are whole dollars")
    rules = replace(RULE_SETS[table.rules], **overrides)
    if rules.min_bet > rules.max_bet:
        raise _BadKey(where + "min_bet", f"is above max_bet, {dollars(rules.max_bet)}")
    if rules.decks == 1 and "perfect_pair" in table.side_bets:
        raise _BadKey(where + "side_bets", "perfect_pair cannot win with one deck")
    can_win = (spot for spot in rules.side_bets if rules.decks > 1 or spot != "perfect_pair")
    return replace(rules, side_bets=tuple(dict.fromkeys(can_win)))


def _script(typed: list[str] | str) -> tuple[Card, ...]:
    texts = [typed] if isinstance(typed, str) else typed
    cards = tuple(parse_card(word) for text in texts for word in text.replace(",", " ").split())
    position = 0
    while position < len(cards) or not cards:
        rest = cards[position : position + MOST_CARDS]
        try:
            position += len(deal(rest).dealt)
        except IndexError:
            raise ValueError(
                f"the last hand ({' '.join(rest)}) needs more cards; they go Player, Banker, "
                "Player, Banker, then any third cards"
            ) from None
    return cards


def _read(section: dict[str, Any], shape: type[_Section], where: str) -> _Section:
    types = {field.name: field.type for field in fields(shape)}
    values = {}
    for key, value in section.items():
        if where and key in _File.__struct_fields__:
            raise _BadKey(where + key, "this belongs at the top, above the first [heading]")
        _choose(key, types, where + key, "key")
        if get_origin(types[key]) is Literal:
            _choose(str(value), get_args(types[key]), where + key, "value")
        with _blame(where + key):
            values[key] = msgspec.convert(value, types[key])
    return shape(**values)


def _choose(name: str, valid: Iterable[str], key: str, kind: str) -> None:
    names = list(valid)
    if name not in names:
        nearest = difflib.get_close_matches(name.lower(), names, 1, _LEAST_LIKENESS)
        guess = f"; did you mean {nearest[0]!r}?" if nearest else "."
        raise _BadKey(key, f"unknown {kind} {name!r}{guess} Valid: {', '.join(names)}")


def _cents(amount: float, key: str) -> int:
    cents = Decimal(str(amount)) * DOLLAR
    if cents % 1:
        raise _BadKey(key, f"{amount} is not a whole number of cents")
    return int(cents)


@contextmanager
def _blame(key: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, msgspec.ValidationError, BaccaratError) as error:
        raise _BadKey(key, str(error).replace("`", "")) from None
