"""The settings that an owner may choose, and how they change a table's."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta
from msgspec.structs import asdict, replace

from baccarat_protocol.game.money import DOLLAR, dollars
from baccarat_protocol.game.rules import RULE_SETS, Rules
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.replies import TableChoices
from baccarat_server.table.settings import Pace, TableSettings

MOST_CHIPS = 10**9 * DOLLAR
# So that a stranger's table cannot fill the store with hands.
_SHORTEST_ROUND_MS = 2000

WhoDeals = Literal["server", "owner"]
_Stake = Annotated[int, Meta(ge=DOLLAR, le=MOST_CHIPS, multiple_of=DOLLAR)]
_Pause = Annotated[float, Meta(ge=0, le=60)]
_STAKE = _Stake, f"whole dollars from $1 to {dollars(MOST_CHIPS)}, in cents"
_PAUSE = _Pause, "from 0 to 60"
_SWITCH = bool, "true or false"

# Each key's type, and that in words.
_ALLOWED: dict[str, tuple[Any, str]] = {
    "rules": (str, f"one of {', '.join(RULE_SETS)}"),
    "min_bet": _STAKE,
    "max_bet": _STAKE,
    "starting_balance": (
        Annotated[int, Meta(ge=DOLLAR, le=MOST_CHIPS)],
        f"from $1 to {dollars(MOST_CHIPS)}, in cents",
    ),
    "betting_seconds": (Annotated[float, Meta(ge=5, le=300)], "from 5 to 300"),
    "card_seconds": _PAUSE,
    "result_seconds": _PAUSE,
    "dealer": (WhoDeals, "server or owner"),
    "abandon_seconds": (Annotated[float, Meta(ge=5, le=3600)], "from 5 to 3600"),
    "squeeze": _SWITCH,
    "chat": _SWITCH,
}


def new_table(house_balance: int) -> TableSettings:
    pace = Pace(shortest_round_ms=_SHORTEST_ROUND_MS)
    return TableSettings(RULE_SETS["standard"], pace, starting_balance=house_balance, chat=True)


def choices_of(settings: TableSettings) -> TableChoices:
    rules, pace = settings.rules, settings.pace
    return TableChoices(
        rules=rules.name,
        min_bet=rules.min_bet,
        max_bet=rules.max_bet,
        starting_balance=settings.starting_balance,
        betting_seconds=pace.betting_ms / 1000,
        card_seconds=pace.card_ms / 1000,
        result_seconds=pace.result_ms / 1000,
        dealer=rules.dealer or "server",
        abandon_seconds=pace.abandon_ms / 1000,
        squeeze=settings.squeeze,
        chat=settings.has_chat,
    )


def with_choices(settings: TableSettings, typed: Mapping[str, Any]) -> TableSettings:
    """Whatever is not given stays as it is. Raises Refused, naming the key."""
    given = {key: _check(key, value) for key, value in typed.items()}
    base = replace(settings, rules=_with_rule_set(settings.rules, given.get("rules")))
    chosen = TableChoices(**asdict(choices_of(base)) | given)
    for key in ("max_bet", "starting_balance"):
        if chosen.min_bet > getattr(chosen, key):
            limits = dollars(chosen.min_bet), key, dollars(getattr(chosen, key))
            raise Refused("bad_settings", "min_bet, {}, is above {}, {}".format(*limits))
    rules = replace(base.rules, min_bet=chosen.min_bet, max_bet=chosen.max_bet)
    return replace(
        base,
        rules=with_dealer(rules, chosen.dealer),
        starting_balance=chosen.starting_balance,
        squeeze=chosen.squeeze,
        chat=given.get("chat", base.chat),
        pace=replace(
            base.pace,
            betting_ms=round(chosen.betting_seconds * 1000),
            card_ms=round(chosen.card_seconds * 1000),
            result_ms=round(chosen.result_seconds * 1000),
            abandon_ms=round(chosen.abandon_seconds * 1000),
        ),
    )


def with_dealer(rules: Rules, dealer: str) -> Rules:
    """The usual dealer is left out, so that such rules are published as they always were."""
    if dealer == "server":
        return replace(rules, dealer=UNSET)
    if rules.scripted:
        raise Refused("bad_settings", "a table with scripted cards cannot have a person deal")
    return replace(rules, dealer=dealer)


def _check(key: str, value: object) -> Any:
    if key not in _ALLOWED:
        raise Refused("bad_settings", f"there is no setting {key[:30]!r}: {', '.join(_ALLOWED)}")
    kind, words = _ALLOWED[key]
    try:
        checked = msgspec.convert(value, kind)
        if key != "rules" or checked in RULE_SETS:
            return checked
    except msgspec.ValidationError:
        pass
    raise Refused("bad_settings", f"{key} must be {words}")


def _with_rule_set(rules: Rules, name: str | None) -> Rules:
    """Limits that somebody chose outlast a change of rule set."""
    if name is None or name == rules.name:
        return rules
    old, new = RULE_SETS[rules.name], RULE_SETS[name]
    return replace(
        new,
        min_bet=rules.min_bet,
        max_bet=new.max_bet if rules.max_bet == old.max_bet else rules.max_bet,
        scripted=rules.scripted,
        dealer=rules.dealer,
    )
