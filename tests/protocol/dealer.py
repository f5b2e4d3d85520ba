"""A table's events from known seeds, with no server."""

from functools import reduce
from hashlib import sha256

from baccarat_protocol.game import fairness
from baccarat_protocol.game.cards import total
from baccarat_protocol.game.roads import Outcome, Scoreboard
from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.game.shoe import HANDS_PER_BOARD, Shoe
from baccarat_protocol.wire import events as wire
from baccarat_protocol.wire.codecs import JSON
from baccarat_protocol.wire.view import apply, first_view

ENTROPY = bytes(range(32, 64))


def view_after(events):
    return reduce(apply, events[1:], first_view(events[0]))


def json_lines(events):
    return b"".join(JSON.encode(event) + b"\n" for event in events)


class Dealer:
    """`events` has all that was published, and `history` what an export has."""

    def __init__(self, rules=RULE_SETS["standard"], script=(), table="main"):
        self.rules, self.script, self.table = rules, script, table
        self.events = []
        self.seq = self.number = self.round = self.hand = 0
        self.board = Scoreboard()

    @property
    def history(self):
        kept = wire.ShoeStarted | wire.Result | wire.ShoeEnded
        return [event for event in self.events if isinstance(event, kept)]

    def say(self, kind, *fields, **named):
        self.seq += 1
        self.events.append(kind(self.table, self.seq, *fields, **named))
        return self.events[-1]

    def ask(self, house_seed=None):
        """Ask Ada to cut the coming shoe."""
        self.house_seed = house_seed or sha256(b"house %d" % self.number).digest()
        promise = fairness.seed_hash(self.house_seed)
        self.say(wire.CutWanted, self.number + 1, "ada", "Ada", promise, self.now + 8000, True)
        return self

    def cut(self, entropy=ENTROPY, seed=None):
        """Start the shoe that was asked for. A house that cheats deals from another `seed`."""
        cut = wire.ShoeCut("ada", "Ada", entropy.hex(), fairness.seed_hash(self.house_seed))
        seed = seed or fairness.cut_seed(self.house_seed, entropy)
        return self.start(Shoe(self.rules, seed, self.script), cut)

    def start(self, shoe=None, cut=None):
        self.number += 1
        self.is_cut = cut is not None
        self.shoe = shoe or Shoe(self.rules, sha256(b"%d" % self.number).digest(), self.script)
        self.position, self.hands, self.last = self.shoe.first_position, 0, False
        head = self.shoe.link(0)
        self.say(
            wire.ShoeStarted,
            shoe=self.number,
            at=self.now,
            rules=self.rules,
            chips=self.rules.chips,
            paytable={},
            commitment=fairness.commit(self.table, self.number, self.rules, head),
            head=head,
            burn=self.shoe.burn(),
            link=self.shoe.link(self.position),
            cut=cut,
        )
        return self

    def open(self):
        self.round += 1
        self.hand += 1
        self.last = self.shoe.is_last_hand(self.position)
        self.say(wire.BettingOpen, self.round, self.now + 20, self.now, self.hand, self.last, ())

    def play(self, hands=1):
        for _ in range(hands):
            self.open()
            self.say(wire.BettingClosed, self.round)
            hand, shown = self.shoe.hand(self.position), {"player": [], "banker": []}
            for side, card in hand.dealt:
                shown[side].append(card)
                why = hand.decisions[side == "banker"] if len(shown[side]) == 3 else None
                self.say(wire.CardDealt, self.round, side, card, total(shown[side]), why)
            self.say(
                wire.Result,
                *(self.round, self.number, self.hand, self.now, hand.player, hand.banker),
                *(hand.player_total, hand.banker_total, hand.winner, hand.natural),
                *(hand.player_pair, hand.banker_pair, hand.decisions),
                self.shoe.proof(self.position),
                self.board.add(Outcome(hand.winner, hand.player_pair, hand.banker_pair)),
                self.board.ask,
                self.board.good,
            )
            self.position += len(hand.dealt)
            self.hands += 1
        return self

    def end(self, reason="finished", for_cut=False):
        seed, house_seed = self.shoe.seed.hex(), self.house_seed.hex() if self.is_cut else None
        self.say(
            wire.ShoeEnded, self.number, self.now, seed, self.hands, reason, house_seed, for_cut
        )
        if self.rules.reshuffle == "cut_card" or self.hand == HANDS_PER_BOARD:
            self.say(wire.RoadsCleared)
            self.board, self.hand = Scoreboard(), 0
        return self

    def play_out(self):
        while not self.last:
            self.play()
        return self

    def shoes(self, how_many):
        for _ in range(how_many):
            self.start().play_out().end()
        return self

    @property
    def now(self):
        return 1_800_000_000_000 + 1000 * self.seq
