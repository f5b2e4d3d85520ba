"""What a table might send, honest and false, and what every checker must make of it.

Python's checker and the browser's both run on these. A vector is a list of messages as plain JSON,
and the verdict after the last: "verified", "unproved", or the kind of fault.
"""

import copy
import hashlib
import json
from itertools import product

from msgspec.structs import replace

from baccarat_protocol.game.roads import Scoreboard
from baccarat_protocol.game.rules import RULE_SETS, Rules
from baccarat_protocol.game.shoe import HANDS_PER_BOARD, Shoe
from baccarat_protocol.wire.codecs import JSON, MALFORMED, is_unknown_event
from baccarat_protocol.wire.events import CardDealt, RoundVoid, ShoeEnded
from baccarat_protocol.wire.proofs import ProofChecker, ProofError
from baccarat_protocol.wire.replies import Snapshot
from tests.harness import stranger
from tests.protocol.dealer import Dealer, view_after
from tests.protocol.real_vectors import RealDealer, real_cards

SHORT = Rules(name="short", decks=1)
FRESH = replace(SHORT, reshuffle="every_hand")
EARLY = "ended_by_host"
SCRIPTED = Rules(name="drill", scripted=True)
# Six cards with a pair on each side, then a natural, then a draw for Banker alone.
SCRIPT = ["AC", "2C", "AD", "2D", "3H", "4H", "9H", "KS", "KD", "2C", "7H", "2S", "KH", "3S", "9D"]


def plain(message):
    return json.loads(JSON.encode(message))


def in_python(messages, codec=JSON):
    """The verdict and the pin after each message, up to the first failure."""
    checker, verdicts = ProofChecker(), []
    for fields in messages:
        try:
            if not is_unknown_event(fields):
                message = codec.decode_server_message(codec.encode(fields))
                checker.pin(message) if isinstance(message, Snapshot) else checker.check(message)
        except ProofError as error:
            return [*verdicts, [error.fault, None]]
        except MALFORMED:
            return [*verdicts, ["malformed", None]]
        verdicts.append(["verified" if checker.vouches else "unproved", checker.hand_pin])
    return verdicts


def changes(value):
    """Every way to change one number, flag or string inside a JSON value, with its path."""
    match value:
        case dict():
            for key, inner in value.items():
                yield from (((key, *path), value | {key: new}) for path, new in changes(inner))
        case list():
            for at, inner in enumerate(value):
                for path, new in changes(inner):
                    yield path, [*value[:at], new, *value[at + 1 :]]
        case bool():
            yield (), not value
        case int():
            yield (), value + 1
        case "player" | "banker" | "tie":
            yield (), "banker" if value == "player" else "player"
        case str() if len(value) == 2:
            yield (), other_suit(value)
        case str():
            yield (), value[:-1] + ("1" if value[-1] == "0" else "0")


def other_suit(card):
    return card[0] + ("S" if card[1] != "S" else "H")


def with_rules(messages, change):
    """The same table, as a version whose `rules` object differs by `change` would publish it."""
    messages = copy.deepcopy(messages)
    for message in messages:
        if "rules" in message:
            rules = message["rules"] = change(message["rules"])
            parts = message["table"], message["shoe"], rules, message["head"]
            message["commitment"] = stranger.commitment(*parts)
    return messages


def newer_rules(rules):
    return {"squeeze": {"seconds": 8, "by": ["é\n", None], "10": 1, "9": 2}} | rules


def older_rules(rules):
    """Without a field, as today's shoes will be to the version that next adds one."""
    return {name: value for name, value in rules.items() if name != "side_bets_until_hand"}


class Table:
    """A dealer's events as plain JSON. `at` finds one, and `view` is the snapshot before one."""

    def __init__(self, dealer):
        self._events = dealer.events
        self.events = list(map(plain, dealer.events))

    def at(self, type, nth=1):
        return [at for at, event in enumerate(self.events) if event["type"] == type][nth - 1]

    def view(self, at=None):
        return plain(view_after(self._events[:at]))

    def altered(self, at, **fields):
        """The events up to this one, which is changed."""
        return [*self.events[:at], self.events[at] | fields]


def _honest():
    for rules in (*RULE_SETS.values(), SCRIPTED):
        table = Table(Dealer(rules, SCRIPT).shoes(1).start().play())
        yield f"a shoe of {rules.name}", table.events, "verified"
    table = Table(Dealer(FRESH).shoes(2))
    for change in (newer_rules, older_rules):
        yield change.__name__, with_rules(table.events, change), "verified"
        joined = [table.view(2), *table.events[2:]]
        yield f"{change.__name__} in a snapshot", with_rules(joined, change), "verified"
    first = table.events[0]
    added = {"shoe_ordinal": 7, "wallet": "main:2", "added_later": [{"round": 9}]}
    newer = [message | added for message in (table.view(2), *table.events[2:])]
    newer.insert(3, {"type": "added_later", "table": "main", "seq": 4, "shoe": 9, "round": 9})
    yield "fields that prove nothing, and an unknown event", newer, "verified"
    yield "an unbound new rule", [first | {"rules": newer_rules(first["rules"])}], "commitment"
    yield "a bound rule left out", [first | {"rules": older_rules(first["rules"])}], "commitment"


def _reconnections():
    """Cut off after any event and back at any other, even at a server that lags."""
    for rules in (SHORT, FRESH):
        dealer = Dealer(rules).start().play()
        table = Table((dealer.end().start() if rules is FRESH else dealer).play())
        views = [table.view(at) for at in range(1, len(table.events))]
        for cut in range(1, len(table.events), 2):
            for back, view in enumerate(views, 1):
                messages = [*table.events[:cut], view, *table.events[back:]]
                yield f"{rules.reshuffle}, cut at {cut}, back at {back}", messages, "verified"


def _false_events():
    table = Table(Dealer(SCRIPTED, SCRIPT).shoes(1))
    at = table.at("result")
    result, events = table.events[at], table.events
    totals = {"player_total": result["banker_total"], "banker_total": result["player_total"]}
    yield "winner and totals swapped", table.altered(at, winner="player", **totals), "play"
    for flag in ("natural", "player_pair", "banker_pair"):
        yield f"a false {flag}", table.altered(at, **{flag: not result[flag]}), "play"
    yield "false draws", table.altered(at, decisions=result["decisions"][::-1]), "play"
    bead = result["cells"][0] | {"mark": "tie"}
    yield "a false bead", table.altered(at, cells=[bead, *result["cells"][1:]]), "roads"
    big = result["cells"][1] | {"mark": "player"}
    yield "a false big road", table.altered(at, cells=[result["cells"][0], big]), "roads"
    yield "a false card", table.altered(at, player_cards=["AS", "AD", "3H"]), "chain"
    yield "a result for another round", table.altered(at, round=2), "order"
    third = events[at - 1]
    for name, false in {
        "card": other_suit(third["card"]),
        "total": 0,
        "decision": third["decision"] | {"against": 9},
    }.items():
        shown = table.altered(at - 1, **{name: false})
        yield f"a false {name} on show", shown, "unproved"
        yield f"a false {name} on show, then the result", [*shown, result], "shown"
    yield "a card after the result", [*events[: at + 1], third], "unproved"
    again = events[table.at("result", 2)] | {"round": 1}
    yield "two hands for one round", [*events[: at + 1], again], "order"
    yield "a round abandoned", [*events[:2], events[table.at("betting_open", 2)]], "order"

    for rules in (SHORT, FRESH, SCRIPTED):
        table = Table(Dealer(rules, SCRIPT).shoes(1))
        end, name = table.at("shoe_ended"), f"{rules.name} {rules.reshuffle}"
        zeroed = table.altered(end, seed="00" * 32)
        yield f"a zeroed seed, {name}", zeroed, "seed"
        yield f"a zeroed seed after joining, {name}", [table.view(end), zeroed[-1]], "seed"
        yield f"a false count of hands, {name}", table.altered(end, hands=99), "order"
    stacked = Shoe(replace(FRESH, scripted=True), bytes(32), (SCRIPT * 4)[:52])
    stacked.rules = FRESH
    yield "a stacked shoe", Table(Dealer(FRESH).start(stacked).play().end()).events, "seed"
    yield "past the cut card", Table(Dealer(SHORT).start().play_out().play()).events, "order"
    yield "finished early", Table(Dealer(SHORT).start().play().end()).events[:-1], "order"
    table = Table(Dealer(SHORT).start())
    yield "a false burn", table.altered(0, link=table.events[0]["head"]), "burn"

    dealer = Dealer(SHORT).start()
    dealer.open()
    yield "a shoe ended under the bets", Table(dealer.end("ended_by_host")).events[:-1], "order"
    table = Table(dealer.start())
    yield "a shoe slipped in", [table.view(2), table.events[-1]], "replaced"


def _false_snapshots():
    table = Table(Dealer(SHORT).start().play(4))
    events, at = table.events, table.at("result", 2)
    after, card = table.view(at + 1), events[at - 1]
    side, false_card = f"{card['side']}_cards", card | {"card": other_suit(card["card"])}
    false_result = events[at] | {side: [*events[at][side][:-1], false_card["card"]]}
    false_view = after | {"result": false_result, "cards": [*after["cards"][:-1], false_card]}
    shown = [*events[: at - 1], false_card]
    yield "the result in a snapshot", [*events[:at], after], "verified"
    yield "a false card, a drop and a false result", [*shown, false_view], "chain"
    yield "a false card, a drop and the true result", [*shown, after], "shown"
    yield "a false card, taken back", [*shown, table.view(at), events[at]], "shown"
    yield "a proved hand, retold", [*events[: at + 1], false_view], "chain"
    false_cards = false_view | {"result": events[at]}
    yield "false cards beside a result", [*events[: at + 1], false_cards], "shown"
    false_winner = after | {"result": events[at] | {"natural": not events[at]["natural"]}}
    yield "a proved hand with a false flag", [*events[: at + 1], false_winner], "play"
    yield "a false flag on joining", [false_winner], "play"
    yield "cards with no result", [after | {"result": None}], "shown"
    yield "a hand dealt before joining", [after], "unproved"
    yield "hands dealt while away", [*events[: at + 1], table.view()], "unproved"
    first = table.at("result")
    yield "a false hand dealt while away", [*events[: first + 1], false_view], "chain"
    yield "a changed link", [*events[: at + 1], after | {"link": "00" * 32}], "chain"

    opened = table.at("betting_open", 2) + 1
    later = table.view(table.at("betting_open", 3) + 1) | {"round": 2, "result": None}
    later |= {name: table.view(1)[name] for name in ("roads", "counts")}
    moved = events[table.at("result", 3)] | {"round": 2}
    yield "a round moved down the shoe", [*events[:opened], later, moved], "chain"
    dealer = Dealer(SHORT)
    dealer.number = dealer.round = 1
    other = Table(dealer.start().play())
    yield (
        "a round moved to another shoe",
        [*events[:opened], other.view(2), *other.events[2:]],
        "chain",
    )
    yield (
        "a round reopened in another shoe",
        [*events[:opened], other.view(1), *other.events[1:]],
        "chain",
    )
    reshuffled = Table(Dealer(SHORT).start(Shoe(SHORT, hashlib.sha256().digest())))
    yield "a shoe reshuffled", [*events[:opened], reshuffled.view()], "replaced"

    dealer = Dealer(SHORT).start().play()
    dealer.open()
    dealer.say(CardDealt, 2, "player", "AS", 1)
    restored = len(dealer.events)
    dealer.say(RoundVoid, 2, 1, 0)
    dealer.end("new_epoch")
    dealer.round = dealer.number = 1000
    void = Table(dealer.start().play())
    yield "a restore", [*events, void.view(restored), *void.events[restored:]], "verified"


def _forgetting():
    """A snapshot may go back, as from a server that lags, but what was seen before it stands."""
    table = Table(Dealer(SHORT).start().play(3))
    events, second, third = table.events, *(table.at("betting_open", nth) for nth in (2, 3))
    first_again = [table.view(1), *(event | {"round": 4} for event in events[1:second])]
    yield "the first hand dealt again as a later round", [*events, *first_again], "order"
    blank = {name: table.view(1)[name] for name in ("roads", "counts", "cards", "result")}
    dealer = Dealer(SHORT).start().play(2)
    dealer.round, dealer.hand, dealer.board = 1, 0, Scoreboard()
    skipped = Table(dealer.play()).events[third:]
    yield "a hand skipped", [*events[:second], table.view(third) | blank, *skipped], "order"

    for name, stop in {
        "its seed": lambda dealer: dealer.say(ShoeEnded, 1, 0, dealer.shoe.seed.hex(), 1, EARLY),
        "a void round": lambda dealer: dealer.say(RoundVoid, 2, 1, 0),
    }.items():
        dealer = Dealer(SHORT).start().play()
        stop(dealer)
        stopped = [*Table(dealer).events, table.view(second)]
        yield f"a hand after {name} and a drop", [*stopped, *events[second:third]], "order"
        yield f"a hand in a snapshot after {name}", [*stopped, table.view(third)], "order"
        replayed = [*stopped, table.view(1), *Table(dealer).events[1:]]
        yield f"a lagging server after {name}", replayed, "verified"

    other = Table(Dealer(SHORT).start().play().end(EARLY).start().play())
    back = [*events[: second + 1], other.view(1), *other.events[1:]]
    yield "a round moved to another shoe by way of an earlier round", back, "chain"

    table = Table(Dealer(FRESH).shoes(1).ask().cut().play())
    ask = table.at("cut_wanted")
    forgotten = [*table.events[: ask + 1], table.view(ask)]
    again = table.events[ask] | {"seed_hash": "11" * 32}
    yield "a cut asked for again at a lagging server", [*forgotten, *table.events[ask:]], "verified"
    yield "another house seed at a lagging server", [*forgotten, again], "cut"


def _roads():
    """Scripts of naturals, whose streaks bend into tails that meet, with ties and pairs."""
    cards = {"P": "9H 2S KD 3C", "B": "2S 9H 3C KD", "T": "4H 4S 4D 4C"}

    def dealing(winners):
        return Dealer(SCRIPTED, [card for each in winners for card in cards[each].split()])

    tails = "".join(side * 14 for side in "BPBPBPB")
    for winners in ("TTPTBBTTP", "BPBPBPBPBPBPBPBPBP", tails):
        table = Table(dealing(winners).start().play_out())
        rejoined = [table.view(table.at("result", nth) + 1) for nth in (1, 3, len(winners))]
        yield f"the roads of {winners}", [*table.events, *rejoined[::-1], *rejoined], "verified"

    table = Table(dealing("PBBT").start().play(3))
    events, view = table.events, table.view()
    for name, winners in {"changed": "BPB", "left out": "BB"}.items():
        other = Table(dealing(winners).start().play_out()).view()
        retold = view | {"roads": other["roads"], "counts": other["counts"]}
        retold["result"] = view["result"] | {"hand": len(winners)}
        yield f"an earlier hand {name} on the roads", [*events, retold], "roads"
        yield f"an earlier hand {name} before joining", [retold], "unproved"
    fewer = view | {"counts": view["counts"] | {"natural": 2}}
    yield "a natural taken from the counts", [*events, fewer], "roads"
    yield "roads with no result", [view | {"result": None, "cards": []}], "roads"
    first = events[table.at("result")]
    afresh = {name: first[name] for name in ("hand", "cells", "ask")}
    yield "roads begun again in a shoe", table.altered(len(events) - 1, **afresh), "roads"

    table = Table(Dealer(FRESH).shoes(HANDS_PER_BOARD + 1))
    cleared = table.at("roads_cleared")
    yield "roads cleared", [table.view(cleared), *table.events[cleared:]], "verified"
    uncleared = [table.view(cleared), *table.events[cleared + 1 : -1]]
    yield "roads begun again uncleared", uncleared, "roads"
    yield "roads cleared while away", [*table.events[: cleared - 1], table.view()], "unproved"


def _cuts():
    for rules in (SHORT, FRESH):
        dealer = Dealer(rules).start().end("ended_by_host", for_cut=True)
        table = Table(dealer.ask().cut().play().end("ended_by_host").ask().start().play())
        events, name = table.events, rules.reshuffle
        yield f"a shoe set aside, one cut and one left uncut, {name}", events, "verified"
        changes = [at for at, event in enumerate(events) if "round" not in event]
        for lost, back in product(changes, repeat=2):
            messages = [*events[: lost + 1], table.view(back + 1), *events[back + 1 :]]
            yield f"cuts, {name}, lost after {lost}, back after {back}", messages, "verified"

    def asked():
        return Dealer(FRESH).shoes(1).ask()

    table = Table(asked().cut().play().end())
    events, ask, start, end = table.events, table.at("cut_wanted"), table.at("shoe_started", 2), -1
    cut, other = events[start]["cut"], "11" * 32
    yield "a cut shoe's history", [events[start], events[-2], events[end]], "verified"
    yield "a cut ignored", Table(asked().cut(seed=bytes(32)).play().end()).events, "cut"
    for false in (other, None, events[end]["house_seed"].upper()):
        yield f"the house seed {false}", table.altered(end, house_seed=false), "cut"
    joined = [table.view(start + 1), *table.altered(end, house_seed=other)[start + 1 :]]
    yield "a false house seed after joining", joined, "cut"
    for field, false in {"seed_hash": other, "player_id": "eve"}.items():
        swapped = {"cut": cut | {field: false}}
        yield f"another {field} once cut", table.altered(start, **swapped), "cut"
        later = table.view(start + 1) | swapped
        yield f"another {field} after a drop", [*events[:start], later], "cut"
        again = table.view(start) | {"cut_wanted": events[ask] | {field: false}}
        yield f"asked again with another {field} after a drop", [*events[:start], again], "cut"
    yield "asked twice", [*events[:start], events[ask] | {"seed_hash": other}], "cut"
    yield "asked for another shoe", [*table.altered(ask, shoe=3), events[start]], "cut"
    yield "asked with a shoe in play", [*events[: ask - 1], events[ask]], "replaced"
    yield "cut unasked", [table.view(ask), events[start]], "cut"
    yield "short entropy", table.altered(start, cut=cut | {"entropy": "11"}), "cut"
    for name, false in {"other entropy": cut | {"entropy": other}, "no cut": None}.items():
        yield (
            f"{name} at the start",
            [*table.altered(start, cut=false), *events[start + 1 :]],
            "cut",
        )
        retold = table.view(start + 1) | {"cut": false}
        yield f"{name} after a drop", [*events[: start + 1], retold], "cut"
    yield "a scripted shoe cut", Table(Dealer(SCRIPTED, SCRIPT).ask().cut()).events, "cut"
    aside = Table(asked().cut().end("ended_by_host", for_cut=True))
    yield "a cut shoe set aside", aside.events, "cut"
    yield "a played shoe set aside", table.altered(table.at("shoe_ended"), for_cut=True), "cut"


def _squeezes():
    table = Table(Dealer(SCRIPTED, SCRIPT).start().play())
    at = table.at("card")
    before, after = table.events[:at], table.events[at:]
    turn = {
        "side": "banker",
        "slot": 0,
        "card": "2C",
        "player_id": "a",
        "name": "A",
        "closes_at": 1,
    }
    true = {"type": "squeeze", "table": "main", "seq": at, "round": 1, "turn": turn}
    true |= {"player_cards": ["AC", "AD"], "banker_cards": [None, None]}
    true |= {"player_total": 2, "banker_total": None}
    for name, change, verdict in (
        ("the hand's own cards", {}, "verified"),
        ("another card under the finger", {"turn": turn | {"card": "2S"}}, "shown"),
        ("a place that the hand lacks", {"turn": turn | {"slot": -1, "card": "4H"}}, "shown"),
        ("another card face up", {"player_cards": ["AS", "AD"]}, "shown"),
        ("a card too many", {"banker_cards": [None] * 4}, "shown"),
        ("a false total", {"player_total": 3}, "shown"),
    ):
        squeeze = true | change
        yield f"a squeeze of {name}", [*before, squeeze, *after], verdict
        view = table.view(at)
        hidden = [view | {"squeeze": squeeze}, view, *after]
        yield f"a squeeze of {name}, and a reconnection", hidden, verdict
    yield "a squeeze of another round", [*before, true | {"round": 2}], "order"


def _real():
    return real_cards(Table(RealDealer()), Table(Dealer().start().play()))


VECTORS = {
    name: (messages, verdict)
    for source in (
        _honest,
        _reconnections,
        _false_events,
        _false_snapshots,
        _forgetting,
        _roads,
        _cuts,
        _squeezes,
        _real,
    )
    for name, messages, verdict in source()
}


def altered_streams():
    """A stream with a reconnection in it, once for each value that could be changed."""
    table = Table(Dealer(SHORT).start().play(3).end("ended_by_host"))
    back = table.at("result", 2)
    stream = [*table.events[:back], table.view(back + 1), *table.events[back + 1 :]]
    for at, message in enumerate(stream):
        for path, changed in changes(message):
            if path[0] not in ("type", "seen"):
                yield (message["type"], *path), [*stream[:at], changed, *stream[at + 1 :]]
