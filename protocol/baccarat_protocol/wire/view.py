"""The table view: a snapshot, and the next event, give the next snapshot."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from baccarat_protocol.game.cards import DECK, Card
from baccarat_protocol.game.roads import Outcome, Roads
from baccarat_protocol.wire.events import (
    BettingClosed,
    BettingOpen,
    CardCorrected,
    CardDealt,
    ContestEnded,
    ContestEvent,
    ContestHand,
    ContestStarted,
    CutWanted,
    DealerAwaited,
    Event,
    Result,
    RoadsCleared,
    RoundVoid,
    ShoeEnded,
    ShoeStarted,
    Squeeze,
    TableClosed,
    TableIdle,
    UnknownEvent,
)
from baccarat_protocol.wire.replies import Contest, Counts, Snapshot

_DECK_ORDER = {card: index for index, card in enumerate(DECK)}


def first_view(event: ShoeStarted) -> Snapshot:
    """A table whose first event this is."""
    return Snapshot(
        table=event.table,
        seq=event.seq,
        phase="waiting",
        round=0,
        closes_at=None,
        opened_at=None,
        hand=0,
        last_hand=False,
        cards=(),
        result=None,
        roads=Roads(),
        counts=Counts(),
        **_new_shoe(event),
    )


def apply(view: Snapshot, event: Event | UnknownEvent) -> Snapshot:
    """The view after `event`. A player's own fields are left as they were."""
    return replace(view, seq=event.seq, **_changes(view, event))


def contest_after(contest: Contest | None, event: ContestEvent) -> Contest | None:
    match event:
        case ContestStarted(hands=hands, chips=chips, hidden_hands=hidden):
            return Contest(event.contest, hands, chips, hidden, event.at, event.after_round, 0)
        case ContestHand():
            return contest and replace(contest, counted_to=event.round, played=event.played)
        case ContestEnded():
            return contest and replace(contest, outcome=event.outcome, ended_at=event.at)


def _changes(view: Snapshot, event: Event | UnknownEvent) -> dict[str, Any]:
    match event:
        case CardDealt():
            return {"cards": (*view.cards, event)}
        case CardCorrected(correction=correction):
            return {
                "cards": view.cards[: correction.index],
                "corrections": (*view.corrections, correction),
            }
        case Squeeze():
            return {"squeeze": event}
        case BettingOpen():
            return {
                "phase": "betting",
                "round": event.round,
                "closes_at": event.closes_at,
                "opened_at": event.opened_at,
                "hand": event.hand,
                "last_hand": event.last_hand,
                "spots": event.spots,
                "cards": (),
                "corrections": (),
            }
        case BettingClosed():
            return {"phase": "dealing"}
        case Result():
            return {
                "phase": "result",
                "result": event,
                "squeeze": None,
                "roads": view.roads.with_cells(event.cells, event.ask),
                "counts": count_hand(view.counts, event, event.natural),
                "link": event.proof.link,
                "position": event.proof.position + len(event.player_cards + event.banker_cards),
                "seen": _see(view.seen, event.player_cards + event.banker_cards),
            }
        case RoundVoid():
            return {"phase": "result", "cards": (), "squeeze": None}
        case CutWanted():
            return {"cut_wanted": event}
        case ShoeStarted():
            # A contest lasts until the next game, which has other chips.
            same_game = event.wallet == view.wallet
            return _new_shoe(event) | {"contest": view.contest if same_game else None}
        case ContestStarted() | ContestHand() | ContestEnded():
            return {"contest": contest_after(view.contest, event)}
        case RoadsCleared():
            return {"roads": Roads(), "counts": Counts(), "hand": 0, "last_hand": False}
        case TableIdle():
            return {"phase": event.phase, "closes_at": None, "opened_at": None, "cards": ()}
        case TableClosed():
            return {"phase": "paused", "closes_at": None, "opened_at": None, "cards": ()}
        case ShoeEnded() | DealerAwaited() | UnknownEvent():
            return {}


def _new_shoe(event: ShoeStarted) -> dict[str, Any]:
    burn = event.burn
    return {
        "shoe": event.shoe,
        "shoe_ordinal": event.shoe_ordinal,
        "wallet": event.wallet,
        "cut": event.cut or None,
        "cut_wanted": None,
        "rules": event.rules,
        "spots": event.rules.spots,
        "chips": event.chips,
        "paytable": event.paytable,
        "commitment": event.commitment,
        "head": event.head,
        "link": event.link,
        "position": 1 + len(burn.leaves) if burn else 0,
        "seen": _see((0,) * len(DECK), [burn.card] if burn else []),
    }


def _see(seen: tuple[int, ...], cards: Iterable[Card]) -> tuple[int, ...]:
    counts = list(seen)
    for card in cards:
        counts[_DECK_ORDER[card]] += 1
    return tuple(counts)


def count_hand(counts: Counts, result: Result | Outcome, natural: bool) -> Counts:
    return Counts(
        counts.banker + (result.winner == "banker"),
        counts.player + (result.winner == "player"),
        counts.tie + (result.winner == "tie"),
        counts.banker_pair + result.banker_pair,
        counts.player_pair + result.player_pair,
        counts.natural + natural,
    )
