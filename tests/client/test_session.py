"""Resuming and resending, with no socket: the test plays the server and the clock."""

import json

import msgspec
import pytest
from msgspec.structs import replace

from baccarat_client.session.errors import (
    BadToken,
    Closed,
    ConnectionFailed,
    Kicked,
    Replaced,
    UnreadableReply,
    closing,
)
from baccarat_client.session.frames import read_frame
from baccarat_client.session.public import PublicTable
from baccarat_client.session.session import Session
from baccarat_client.session.updates import ProofFailed, TableLost, Undone, Verified
from baccarat_protocol.wire.codecs import JSON
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.notices import DealPressed, Position, Settled
from baccarat_protocol.wire.replies import BetOk, Error, Ok, RoundRecord, Welcome
from baccarat_protocol.wire.requests import Bet, GetLobby, Join, Login, Rebuy
from tests.client.relay import with_card_swapped
from tests.protocol.dealer import Dealer, view_after

FIVE = {"player": 500}
LOST = closing(None)


class Peer:
    """A session's driver, with Ada seated in round 1. `sent` is what this socket carried."""

    def __init__(self, **options):
        self.sent, self.timers, self.told, self.dropped = [], [], [], None
        self.dealer = Dealer().start().play(3)
        self.session = Session(self, JSON, Login("Ada"), **options)
        self.connect()
        self.session.ask(Join("main"))
        self.answer("join", self.snapshot())
        self.seat = self.session.seats["main"]

    def send(self, frame):
        self.sent.append(json.loads(frame))

    def later(self, seconds, action):
        self.timers.append(action)

    def drop(self, error):
        self.dropped = error

    def public_table(self, first):
        return PublicTable(first)

    def tell(self, update):
        self.told.append(update)

    def say(self, message, **extra):
        fields = {**msgspec.to_builtins(message), **extra}
        return self.session.receive(read_frame(JSON, json.dumps(fields).encode()))

    def asked(self, type):
        return [request for request in self.sent if request["type"] == type]

    def answer(self, type, reply):
        return self.say(reply, id=self.asked(type)[-1]["id"])

    def heard(self, kind):
        return [update for update in self.told if isinstance(update, kind)]

    def wait(self):
        timers, self.timers = self.timers, []
        for action in timers:
            action()

    def event(self, type, round=1):
        events = self.dealer.events
        return next(e for e in events if e.__struct_config__.tag == type and e.round == round)

    def snapshot(self, round=1, **own):
        view = view_after(self.dealer.events[: self.event("betting_open", round).seq])
        return replace(view, **{"rev": 0, "stakes": {}, "settlements": (), **own})

    def connect(self):
        self.sent = []
        self.session.connected(0)
        self.answer("login", Welcome("p1", "Ada", "secret", 100_000, 1))

    def reconnect(self, snapshot=None):
        assert self.session.disconnected(LOST, 0) > 0
        self.connect()
        self.answer("join", snapshot or self.snapshot())

    def bet(self, rev=1):
        return self.session.bet(Bet("main", 1, rev, FIVE))

    def deal(self):
        self.session.deal("main", 1)
        self.answer("ready", Ok())


def settled(round, returned=1000, **more):
    return Settled("main", round, FIVE, returned, (), 100_500, 2 + round, 500, **more)


@pytest.fixture
def peer():
    return Peer()


def test_calls_wait_for_the_login_and_the_join_and_keep_their_order(peer):
    peer.bet()
    peer.session.disconnected(LOST, 0)
    peer.session.ask(GetLobby())
    peer.connect()
    assert [request["type"] for request in peer.sent] == ["login", "join"]
    assert peer.sent[0].items() >= {"token": "secret", "player_id": "p1"}.items()
    peer.answer("join", peer.snapshot())
    assert [request["type"] for request in peer.sent[2:]] == ["bet", "get_lobby"]
    assert peer.session.state.status == "online"


def test_a_bet_is_sent_again_unchanged_until_it_is_answered_and_then_no_more(peer):
    call, first = peer.bet(), peer.asked("bet")
    for _ in range(2):
        peer.reconnect()
        assert peer.asked("bet") == first
    peer.answer("bet", BetOk("main", 1, 1, FIVE, 99_500, 2))
    peer.reconnect(peer.snapshot(rev=1, stakes=FIVE))
    assert (call.resent, call.error, peer.asked("bet")) == (True, None, [])
    assert peer.seat.stakes(1) == FIVE


@pytest.mark.parametrize("resent", [False, True])
def test_not_now_is_given_up_on_only_if_that_means_that_nothing_changed(peer, resent):
    call = peer.session.ask(Rebuy())
    if resent:
        peer.reconnect()
    for _ in range(200):
        peer.answer("rebuy", Error("unavailable", "Redis is down"))
        peer.wait()
    assert len(peer.asked("rebuy")) > 10
    assert call.reply is None if resent else call.error.code == "unavailable"


@pytest.mark.parametrize("resent", [False, True])
def test_not_broke_is_success_only_for_a_rebuy_that_may_have_been_granted(peer, resent):
    call = peer.session.ask(Rebuy())
    if resent:
        peer.reconnect()
    peer.answer("rebuy", Error("not_broke", "you can still bet"))
    assert (call.error is None) == resent


def test_a_cancelled_call_is_not_sent_again_and_its_rev_is_not_reused(peer):
    peer.session.calls.cancel(peer.bet(peer.seat.next_rev(1)))
    peer.reconnect()
    assert (peer.asked("bet"), peer.seat.next_rev(1)) == ([], 2)


@pytest.mark.parametrize(
    ("own", "pressed_again"),
    [({}, True), ({"ready": True}, False), ({"rev": 1, "stakes": FIVE}, False)],
    ids=["forgotten", "remembered", "taken back by a bet from elsewhere"],
)
def test_deal_is_pressed_again_only_if_the_server_forgot_it(peer, own, pressed_again):
    peer.deal()
    peer.reconnect(peer.snapshot(**own))
    assert bool(peer.asked("ready")) == pressed_again


def test_an_unasked_snapshot_that_has_lost_the_deal_gets_it_again(peer):
    peer.deal()
    peer.say(peer.snapshot())
    assert len(peer.asked("ready")) == 2


def test_a_deal_that_was_put_off_does_not_overtake_a_later_bet(peer):
    peer.session.deal("main", 1)
    peer.answer("ready", Error("rate_limited", "slow down"))
    peer.bet()
    peer.wait()
    assert peer.sent[-1]["type"] == "bet" and peer.seat.ready_for is None


def test_another_connections_deal_and_bet_are_followed(peer):
    peer.say(DealPressed("main", 1))
    assert peer.seat.ready_for == 1
    peer.say(Position("main", 1, 1, FIVE, 99_500, 2))
    assert (peer.seat.ready_for, peer.seat.stakes(1)) == (None, FIVE)


def test_an_older_balance_is_believed_only_from_a_new_connection(peer):
    peer.say(Ok(70_000, 9))
    peer.say(Ok(80_000, 8))
    assert peer.session.balances.of(None) == 70_000
    peer.reconnect()
    assert peer.session.balances.of(None) == 100_000


def test_unknown_events_notices_and_fields_are_skipped_and_seq_still_counts(peer):
    seq = peer.seat.seq
    faults = [
        peer.say({"type": "gossip", "table": "main"}),
        peer.say({"type": "gong", "table": "main", "seq": seq + 1}),
        peer.say({"type": "toast", "table": "main", "seq": seq + 2, "id": 7}),
        peer.say(peer.event("betting_closed"), seq=seq + 3, novelty=[1]),
    ]
    view = peer.seat.public.view
    assert (faults, peer.dropped, view.seq, view.phase) == ([None] * 4, None, seq + 3, "dealing")


def test_a_repeat_is_passed_over_and_a_gap_drops_the_socket(peer):
    assert peer.say(peer.event("betting_open"))[0] == "gaps" and not peer.dropped
    assert peer.say(peer.event("card"))[0] == "gaps"
    assert "skipped event" in str(peer.dropped) and peer.seat.public.view.cards == ()


def test_a_broken_reply_fails_its_call_and_a_broken_event_drops_the_socket(peer):
    call = peer.bet()
    peer.answer("bet", {"type": "bet_ok"})
    assert isinstance(call.error, UnreadableReply) and not peer.dropped
    peer.say(peer.event("betting_closed"), round="one")
    assert "cannot be read" in str(peer.dropped)


def test_a_settlement_is_told_once_however_it_arrives(peer):
    peer.reconnect(peer.snapshot(2, settlements=(settled(1),)))
    peer.say(settled(1))
    peer.reconnect(peer.snapshot(3, settlements=(settled(1), settled(2))))
    assert peer.heard(Settled) == [settled(1), settled(2)] and not peer.heard(Undone)


@pytest.mark.parametrize("verdict", [Verified, ProofFailed])
def test_the_hand_that_was_in_play_at_a_drop_is_fetched_and_checked(peer, verdict):
    peer.reconnect(peer.snapshot(3))
    result, shoe = peer.event("result"), peer.dealer.events[0]
    record = msgspec.to_builtins(RoundRecord("main", 1, result, shoe, None, shoe.link, (), None))
    if verdict is ProofFailed:
        record["outcome"] = with_card_swapped(record["outcome"])
    assert peer.seat.public.catching_up == {1}
    peer.answer("get_round", record)
    assert [type(each) for each in peer.heard(Verified | ProofFailed)] == [verdict]
    assert not peer.seat.public.catching_up
    assert verdict is Verified or "not those committed to" in str(peer.seat.public.proof_error)


@pytest.mark.parametrize(
    ("kept", "undone"),
    [
        ((), [(1, 2, 3)]),
        ((settled(1),), [(2, 3)]),
        ((settled(1), settled(2, 500, void=True)), [(2, 3)]),
        ((settled(2), settled(3)), []),
    ],
)
def test_settlements_that_a_restored_store_has_lost_are_undone(peer, kept, undone):
    for round in (1, 2, 3):
        peer.say(settled(round))
    for _ in range(2):
        peer.reconnect(peer.snapshot(3, settlements=kept))
    assert [each.rounds for each in peer.heard(Undone)] == undone
    assert all(peer.seat.settlements[each.round] == each for each in kept)


@pytest.mark.parametrize("kept", [(), (settled(1),)], ids=["restored", "archived"])
def test_a_bet_is_undone_if_its_round_is_gone_and_never_paid(peer, kept):
    peer.say(Position("main", 1, 1, FIVE, 99_500, 2))
    peer.reconnect(peer.snapshot(3, settlements=kept))
    peer.answer("get_round", Error("no_such_round", "there is no round 1"))
    assert peer.heard(Undone) == ([] if kept else [Undone("main", (1,))])


@pytest.mark.parametrize(("code", "ending"), [(4001, Kicked), (4002, Replaced)])
def test_some_closes_end_the_session_and_every_call(peer, code, ending):
    call = peer.bet()
    assert peer.session.disconnected(closing(code), 0) is None
    assert isinstance(call.error, ending) and peer.seat.ending is call.error
    with pytest.raises(ending):
        peer.bet()


def test_a_token_that_is_refused_says_whether_the_host_can_help(peer):
    peer.session.disconnected(LOST, 0)
    peer.session.connected(0)
    peer.answer("login", Error("bad_token", "no player has this token", recoverable=False))
    assert isinstance(peer.dropped, BadToken) and peer.dropped.recoverable is False
    assert peer.session.disconnected(peer.dropped, 0) is None


def test_pauses_grow_and_giving_up_counts_from_the_drop():
    session = Peer(give_up_after=60).session
    pauses = [session.disconnected(LOST, now) for now in range(100, 160)]
    assert pauses[0] <= 0.25 and min(pauses[10:]) > 1 and max(pauses) <= 5
    assert session.disconnected(LOST, 160) is None
    assert isinstance(session.ending, ConnectionFailed)


def test_a_table_that_refuses_the_return_is_lost_and_the_session_goes_on(peer):
    peer.reconnect(Error("bad_invite", "the code has changed"))
    assert [lost.error.code for lost in peer.heard(TableLost)] == ["bad_invite"]
    assert (peer.session.seats, peer.session.state.status) == ({}, "online")


def test_a_table_that_was_left_is_not_joined_again(peer):
    peer.session.leave("main")
    peer.session.disconnected(LOST, 0)
    peer.connect()
    assert [request["type"] for request in peer.sent] == ["login", "leave"]
    assert isinstance(peer.seat.ending, Closed)


@pytest.mark.parametrize("stakes", [{"player": 5.0}, {"x" * 5000: 500}])
def test_a_request_that_the_server_could_not_read_is_never_sent(peer, stakes):
    with pytest.raises(Refused) as refused:
        peer.session.bet(Bet("main", 1, 1, stakes))
    assert (refused.value.code, peer.asked("bet")) == ("bad_message", [])
    assert not peer.session.calls.open
