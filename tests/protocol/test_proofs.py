import pytest
from msgspec.structs import replace

from baccarat_protocol.game import fairness
from baccarat_protocol.game.hand import Hand
from baccarat_protocol.game.rules import RULE_SETS, Rules
from baccarat_protocol.game.shoe import Shoe
from baccarat_protocol.wire.events import CardDealt, Result, RoundVoid, ShoeEnded
from baccarat_protocol.wire.proofs import ProofChecker, ProofError
from baccarat_protocol.wire.view import first_view
from tests.protocol.dealer import Dealer, view_after

STANDARD = RULE_SETS["standard"]
SCRIPTED = Rules(name="standard", scripted=True)
SCRIPT = ["9H", "KS", "KD", "2C", "AC", "2C", "AD", "2D", "3H", "4H"]


def check(events, checker=None):
    checker = checker or ProofChecker()
    for event in events:
        checker.check(event)
    return checker


def refused(events, reason, checker=None):
    with pytest.raises(ProofError, match=reason) as failure:
        check(events, checker)
    return failure.value


def stacked(rules, cards):
    """A shoe whose chain is honest, but whose order did not come from its seed."""
    shoe = Shoe(replace(rules, scripted=True), bytes(32), cards)
    shoe.rules = rules
    return shoe


@pytest.mark.parametrize("rules", [*RULE_SETS.values(), SCRIPTED], ids=[*RULE_SETS, "scripted"])
def test_honest_shoes_pass_and_a_wrong_last_seed_does_not(rules):
    dealer = Dealer(rules, SCRIPT).shoes(2)
    *history, ended = dealer.history
    check(dealer.events)
    refused([replace(ended, seed="00" * 32)], "seed does not", check(history))


@pytest.mark.parametrize("rules", [Rules(name="short", decks=1), RULE_SETS["six-deck"], SCRIPTED])
def test_a_client_can_join_or_come_back_after_any_event(rules):
    events = Dealer(rules, SCRIPT).shoes(2).events
    for missed_until in range(1, len(events)):
        for checker in (ProofChecker(), check(events[: missed_until // 2])):
            checker.pin(view_after(events[:missed_until]))
            check(events[missed_until:], checker)
            refused([next(e for e in events if isinstance(e, Result))], "no commitment", checker)


def test_changing_any_card_of_any_hand_names_its_round():
    history = Dealer().start().play(12).history
    for at, result in enumerate(history[1:], 1):
        for side in ("player_cards", "banker_cards"):
            cards = getattr(result, side)
            for index, card in enumerate(cards):
                other = card[0] + ("S" if card[1] != "S" else "H")
                changed = replace(result, **{side: (*cards[:index], other, *cards[index + 1 :])})
                error = refused([*history[:at], changed], f"^round {at}: .* not those committed")
                assert error.round == at


@pytest.mark.parametrize(
    "field",
    ["player_total", "banker_total", "winner", "natural", "player_pair", "banker_pair"],
)
def test_a_result_must_say_what_its_cards_make(field):
    started, result = Dealer().start().play().history
    true = getattr(result, field)
    false = ("tie" if true != "tie" else "player") if field == "winner" else not true
    refused([started, replace(result, **{field: false})], f"round 1: it gives {field}")


def test_a_result_must_give_the_true_decisions():
    started, result = Dealer().start().play().history
    refused([started, replace(result, decisions=result.decisions[::-1])], "reasons for drawing")


@pytest.mark.parametrize(("player", "banker"), [(2, 2), (3, 2), (2, 3)])
def test_the_committed_cards_must_be_drawn_by_the_rules(player, banker):
    dealer = Dealer(SCRIPTED, SCRIPT[4:]).start().play()
    started, result = dealer.history
    cards = SCRIPT[4:]
    hand = Hand((cards[0], cards[2], cards[4])[:player], (cards[1], cards[3], cards[4])[:banker])
    size = player + banker
    proof = replace(result.proof, salts=result.proof.salts[:size], link=dealer.shoe.link(size))
    short = replace(result, player_cards=hand.player, banker_cards=hand.banker, proof=proof)
    refused([started, short], "not drawn by the rules")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"salts": ()}, "one salt for each card"),
        ({"link": "zz" * 32}, "the link is not 64"),
        ({"link": "00"}, "the link is not 64"),
        ({"position": -1}, "starts at position -1"),
    ],
)
def test_a_malformed_proof_is_a_failed_proof(change, reason):
    started, result = Dealer().start().play().history
    refused([started, replace(result, proof=replace(result.proof, **change))], reason)


def test_a_result_with_no_cards_or_too_many_fails():
    started, result = Dealer().start().play().history
    proof = replace(result.proof, salts=(), link=started.link)
    empty = replace(result, player_cards=(), banker_cards=(), proof=proof)
    refused([started, empty], "not drawn by the rules")
    refused([started, replace(result, player_cards=result.player_cards * 3)], "one salt")


def test_a_hand_cannot_be_dropped_repeated_or_moved():
    started, one, two, three = Dealer().start().play(3).history
    refused([started, two], "round 2: .* round 1")
    refused([started, one, three, two], "round 3: .* round 2")
    refused([started, one, one], "round 1: .*repeated")


@pytest.mark.parametrize("change", [{"card": "AS"}, {"total": 10}, {"side": "banker"}, None])
def test_the_cards_shown_must_be_those_of_the_result(change):
    events = Dealer().start().play().events
    at = next(at for at, event in enumerate(events) if isinstance(event, CardDealt))
    events[at : at + 1] = [replace(events[at], **change)] if change else []
    refused(events, "round 1: the cards shown")
    checker = ProofChecker()
    checker.pin(view_after(events[: at + 2]))
    refused(events[at + 2 :], "round 1: the cards shown", checker)


def test_a_result_can_be_checked_against_a_view_from_the_middle_of_its_hand():
    events = Dealer().start().play().events
    checker = ProofChecker()
    checker.pin(view_after(events[:5]))
    check(events[-1:], checker)
    refused(events[-1:], "repeated", checker)


def test_a_hand_cannot_be_shown_and_then_abandoned():
    dealer = Dealer().start().play()
    dealer.events.pop()
    refused(dealer.play().events, "round 1 showed cards and has no result")


def test_a_void_round_ends_its_shoe():
    def voided():
        dealer = Dealer().start().play()
        dealer.open()
        dealer.say(CardDealt, 2, "player", "AS", 1)
        dealer.say(RoundVoid, 2, 1, 0)
        return dealer

    check(voided().end("new_epoch").start().play().events)
    refused(voided().play().events, "round 3: .* after round 2 was void")


@pytest.mark.parametrize(
    "change",
    [{"table": "other"}, {"shoe": 2}, {"rules": replace(STANDARD, tie_pays=7)}, {"head": "0" * 64}],
)
def test_the_commitment_binds_the_table_shoe_rules_and_head(change):
    (started,) = Dealer().start().events
    refused([replace(started, **change)], "the commitment does not match")
    with pytest.raises(ProofError, match="the commitment does not match"):
        ProofChecker().pin(replace(first_view(started), **change))


def test_the_burn_is_checked():
    dealer = Dealer().start()
    (started,) = dealer.events
    burn, further = started.burn, dealer.position + 1
    refused([replace(started, burn=None, link=started.head)], "call for a burn")
    refused([replace(started, link=dealer.shoe.link(further))], "do not lead to the committed head")
    one_more = replace(burn, leaves=(*burn.leaves, dealer.shoe._leaf(dealer.position).hex()))
    refused([replace(started, burn=one_more, link=dealer.shoe.link(further))], r"burns \d+ cards")


def test_a_stacked_shoe_is_caught_by_its_seed():
    rules = RULE_SETS["six-deck"]
    dealer = Dealer(rules).start(stacked(rules, ["9H", "KS", "KD", "2C"] * 78)).play()
    checker = check(dealer.events)
    refused(dealer.end().history[-1:], "shoe 1, after round 1: its seed does not shuffle", checker)


def test_the_cut_card_is_kept_to():
    refused(Dealer().start().play_out().play().events, "after its last hand")
    refused(Dealer(RULE_SETS["six-deck"]).start().play(2).events, "round 2: .* after its last hand")
    refused(Dealer().start().play(70).end().events, "called finished")
    refused(Dealer(SCRIPTED, SCRIPT).start().play().end().events, "called finished")
    check(Dealer().start().play(70).end("ended_by_host").events)


def test_a_shoe_ends_once_with_its_seed_and_its_true_count():
    refused(Dealer().start().play().start().events, "before shoe 1 has shown its seed")
    refused(Dealer().start().end("ended_by_host").play().events, "after its seed was shown")
    refused(Dealer().shoes(1).end().events, "already ended")
    history = Dealer().start().play(3).end("ended_by_host").history
    refused(history[:3] + history[4:], "hands is 3, but it has 2.* round 3")
    refused(history + history, "comes after shoe 1")


def test_a_snapshot_cannot_change_what_was_pinned():
    events = Dealer().start().play(2).events
    view = view_after(events)
    head = Shoe(STANDARD, bytes(32)).link(0)
    reshuffled = replace(view, head=head, commitment=fairness.commit("main", 1, STANDARD, head))
    for snapshot, reason in (
        (reshuffled, "commitment changed"),
        (replace(view, link=head), "link"),
    ):
        with pytest.raises(ProofError, match=f"round 2: .*{reason}"):
            check(events).pin(snapshot)


@pytest.mark.parametrize("lie", ["link", "position"])
def test_a_false_link_in_a_snapshot_is_caught_by_the_seed(lie):
    dealer = Dealer().start().play(2)
    view, checker = view_after(dealer.events), ProofChecker()
    position = view.position + (lie == "position")
    blank = view_after(dealer.events[:1])
    checker.pin(replace(blank, position=position, link=dealer.shoe.link(view.position + 1)))
    ended = dealer.end("ended_by_host").history[-1]
    assert isinstance(ended, ShoeEnded)
    refused([ended], "does not shuffle" if lie == "link" else "no hand of its shuffle", checker)


def test_after_a_failure_no_hand_passes_until_the_next_shoe():
    history = Dealer().start().play(2).end("ended_by_host").start().play().history
    checker = check(history[:1])
    refused([replace(history[1], player_total=10)], "round 1", checker)
    refused([history[2]], "round 2: there is no commitment", checker)
    check(history[4:], checker)


def test_a_shoe_too_large_to_shuffle_is_refused_at_once():
    rules = replace(STANDARD, decks=10**12)
    refused(Dealer(rules).start(Shoe(STANDARD, bytes(32))).events, "1 to 100 decks")
