"""Spots, rules, results and settlements as a dealer would say them."""

from collections.abc import Mapping, Sequence

from baccarat_protocol.game.money import DOLLAR, dollars
from baccarat_protocol.game.rules import Rules
from baccarat_protocol.wire.events import Correction, EndReason, Result, ShoeStarted
from baccarat_protocol.wire.names import tagged_name
from baccarat_protocol.wire.notices import Pool, Settled
from baccarat_protocol.wire.replies import Snapshot

VOID_REASONS = {"misdeal": "Void for a misdeal", "abandoned": "Void, as it was left unfinished"}
EARLY_SHOE_ENDS: dict[EndReason, str] = {
    "ended_by_host": "The shoe was ended early.",
    "rules_changed": "The rules were changed, so the shoe ended. Press ? to read them.",
    "new_epoch": "The server is carrying on from a copy of the game, with a new shoe.",
}

_NUMBERED = {"lucky_six": "Lucky 6", "dragon_seven": "Dragon 7", "panda_eight": "Panda 8"}
_SHORT = {"Player ": "P ", "Banker ": "B ", "Either Pair": "Either", "Perfect Pair": "Perfect"}
_NAMES_WAITED_FOR = 3


def spot_name(spot: str) -> str:
    return _NUMBERED.get(spot) or spot.replace("_", " ").title()


def short_spot_name(spot: str) -> str:
    name = spot_name(spot)
    for long, short in _SHORT.items():
        name = name.replace(long, short)
    return name


def signed(cents: int) -> str:
    return f"+{dollars(cents)}" if cents > 0 else dollars(cents)


def chip_name(cents: int) -> str:
    for unit, suffix in ((10**6 * DOLLAR, "M"), (1000 * DOLLAR, "K")):
        if cents % unit == 0:
            return f"${cents // unit:,}{suffix}"
    return dollars(cents)


def limits(rules: Rules) -> str:
    return f"{dollars(rules.min_bet)}–{dollars(rules.max_bet)}"


def correction_in_words(correction: Correction) -> str:
    wrong, *later = correction.withdrawn
    also = f", and took back {' '.join(later)}" if later else ""
    return f"The dealer corrected {wrong} to {correction.card}{also}."


def shoe_name(shoe: Snapshot | ShoeStarted) -> str:
    """`shoe` itself jumps after a restore or a failover."""
    return f"Shoe {shoe.shoe_ordinal or shoe.shoe}"


def cut_in_words(view: Snapshot) -> str:
    return f"cut by {view.cut.name}" if view.cut else "uncut"


def undone_in_words(rounds: Sequence[int]) -> str:
    which = f"round {rounds[0]}" if len(rounds) == 1 else f"rounds {rounds[0]} to {rounds[-1]}"
    return f"The server went back to an earlier copy of the game, which undid your bets on {which}."


def stakes_in_words(stakes: Mapping[str, int]) -> str:
    return ", ".join(f"{dollars(cents)} on {spot_name(spot)}" for spot, cents in stakes.items())


def pays(view: Snapshot, spot: str) -> str:
    """The odds, short enough for the felt."""
    rules = view.rules
    if spot in view.paytable:
        odds = sorted(set(view.paytable[spot].values()) - {0})
        return f"{odds[0]}:1" if len(odds) == 1 else f"≤{odds[-1]}:1"
    if spot == "tie":
        return f"{rules.tie_pays}:1"
    terms = ["1:1"]
    if spot == "banker":
        if rules.commission_percent:
            terms = [f"1:1 less {rules.commission_percent}%"]
        if rules.banker_six_pays_half:
            terms.append("6 pays 1:2")
        if rules.banker_three_card_seven_pushes:
            terms.append("3-card 7 pushes")
    return ", ".join([*terms, "ties lose"] if rules.on_tie == "lose" else terms)


def pays_in_full(view: Snapshot, spot: str) -> str:
    ways = view.paytable.get(spot, {})
    if len(ways) > 1:
        return ", ".join(
            f"{way.replace('_', ' ')} {f'{odds}:1' if odds else 'pushes'}"
            for way, odds in ways.items()
        )
    if spot == "banker" and view.rules.commission_percent and view.rules.commission_step > 1:
        step = dollars(view.rules.commission_step)
        return f"{pays(view, spot)}; the commission is rounded up to a multiple of {step}"
    return pays(view, spot)


def result_in_words(result: Result) -> str:
    low, high = sorted((result.player_total, result.banker_total))
    if result.winner == "tie":
        return f"Tie at {high}"
    return f"{spot_name(result.winner)} wins {high} to {low}"


def profit(settled: Settled) -> int:
    return settled.returned - sum(settled.stakes.values())


def settlement_in_words(settled: Settled) -> str:
    if settled.void:
        return f"Your {dollars(settled.returned)} was refunded"
    won = profit(settled)
    words = f"You {'won' if won > 0 else 'lost'} {dollars(abs(won))}"
    if not won:
        gains = sum(max(0, payout.returned - payout.stake) for payout in settled.payouts)
        words = f"Your {dollars(settled.returned)} came back"
        if gains:
            words = f"You broke even: {dollars(gains)} won, {dollars(gains)} lost"
    commission = sum(payout.commission for payout in settled.payouts)
    return f"{words} after {dollars(commission)} commission" if commission else words


def waiting_in_words(pool: Pool, own_id: str | None, own_ready: bool) -> str:
    """Whom the table waits for. The pool lags, so the player's own part is passed in."""
    awaited = dict(zip(pool.waiting_for_ids, pool.waiting_for, strict=False))
    names = [tagged_name(who, name, pool.names) for who, name in awaited.items() if who != own_id]
    unnamed = pool.players - pool.ready - len(awaited) if awaited else 0
    if own_id is not None:
        if own_id not in awaited and unnamed > 0 and not own_ready:
            unnamed -= 1
        if not own_ready:
            if not names:
                return "Press D to deal now"
            names.insert(0, "you")
    more = max(0, unnamed) + len(names[_NAMES_WAITED_FOR:])
    listed = ", ".join(names[:_NAMES_WAITED_FOR]) + (f" and {more:,} more" if more else "")
    return f"Waiting for {listed}" if names else ""


def chips_name(view: Snapshot) -> str:
    return "Practice" if view.rules.scripted else "Chips" if view.purse else "Balance"
