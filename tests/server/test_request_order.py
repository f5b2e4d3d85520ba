"""What may overtake what on one connection."""

from hypothesis import given
from hypothesis import strategies as st

from baccarat_protocol.wire.requests import Bet, GetRound, Join, Leave, Login, Ready, Rebuy
from baccarat_server.gateway.request_order import MOST_BETS_OUT, Read, RequestOrder

KINDS = [
    lambda table, id: Bet(table, 1, 1, {}, id=id),
    lambda table, id: Ready(table, 1, id=id),
    lambda table, id: Join(table, id=id),
    lambda table, id: Leave(table, id=id),
    lambda table, id: GetRound(table, 1, id=id),
    lambda table, id: Login(id=id),
    lambda table, id: Rebuy(id=id),
]


def must_wait(request, earlier, logged_in):
    """The rule in docs/protocol.md, for an earlier request that is not finished."""
    if not isinstance(request, Bet | Ready):
        return True
    if isinstance(earlier, Join | Leave):
        return earlier.table == request.table
    if isinstance(earlier, Login):
        return not logged_in
    return isinstance(earlier, Bet | Ready | Rebuy)


@given(
    st.lists(st.tuples(st.sampled_from(KINDS), st.sampled_from("ab")), max_size=12),
    st.booleans(),
    st.randoms(use_true_random=False),
)
def test_a_request_starts_exactly_when_all_that_it_depends_on_is_done(kinds, logged_in, dice):
    unsent = [make(table, number) for number, (make, table) in enumerate(kinds)]
    order, waiting, bets, actions = RequestOrder(0), [], [], []

    def is_blocked(request):
        # A bet follows the bets before it into the store without waiting for their answers.
        unfinished = waiting + actions + ([] if isinstance(request, Bet) else bets)
        return any(e.id < request.id and must_wait(request, e, logged_in) for e in unfinished)

    while unsent or waiting or bets or actions:
        chosen = dice.choice([each for each in (unsent, bets, actions) if each])
        if chosen is unsent:
            waiting.append(unsent.pop(0))
            order.add(waiting[-1], logged_in)
        elif chosen is bets:
            bets.pop(0)
        else:
            order.finish(actions.pop(dice.randrange(len(actions))))
        while request := order.next(len(bets)):
            assert not is_blocked(request)
            waiting.remove(request)
            if not isinstance(request, Bet | Read):
                actions.append(request)
            elif isinstance(request, Bet) and dice.random() < 0.3:
                order.withdraw_bet()
            elif isinstance(request, Bet):
                bets.append(request)
        assert all(map(is_blocked, waiting))
    assert not order


def test_only_so_many_bets_are_out_at_once():
    order, bet = RequestOrder(MOST_BETS_OUT), Bet("a", 1, 1, {})
    order.add(bet, logged_in=True)
    assert order.next(MOST_BETS_OUT) is None
    assert order.next(MOST_BETS_OUT - 1) is bet


def test_a_table_is_being_left_unless_a_join_follows():
    order = RequestOrder(1)
    for request in (Leave("a"), Join("a"), Join("b"), Leave("b"), Leave("c"), Ready("c", 1)):
        order.add(request, logged_in=True)
    assert order.tables_being_left() == {"b", "c"}
