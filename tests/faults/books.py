"""Compares what players were told with what Redis holds. A conserved total would hide too much."""

import json
from collections import Counter, defaultdict

import msgpack
import msgspec

from baccarat_protocol.game.hand import Hand
from baccarat_protocol.game.payouts import settle
from baccarat_protocol.game.rules import Rules
from baccarat_server.store.ledger import Account, Bets, Entrants, Grant, decode_entry, decode_stakes
from tests.harness import stranger

PREFIX = "{baccarat}:"


def read_accounts(redis, wallet=None):
    accounts = redis.hgetall(f"{PREFIX}accounts:{wallet}" if wallet else f"{PREFIX}accounts")
    return {player.decode(): Account.unpack(packed) for player, packed in accounts.items()}


def read_history(redis, table):
    entries = redis.xrange(f"{PREFIX}history:{table}")
    return [msgpack.unpackb(fields[b"event"]) for _, fields in entries]


class Books:
    """The store's side, read while nothing is being played, and checked for sense as it is read.

    `bets` is by player, table, round and rev. `positions` and `paid` are by the first three.
    """

    def __init__(self, redis):
        self.bets, self.positions, self.paid, self.outcomes, self.published = {}, {}, {}, {}, {}
        self._for_house_chips = set()
        self.wallets = defaultdict(Counter)
        self.balances = self.wallets[""]
        for table in redis.hkeys(f"{PREFIX}leaders"):
            self._take_in_history(read_history(redis, table.decode()))
        for number, (entry_id, fields) in enumerate(redis.xrange(f"{PREFIX}ledger"), 1):
            assert entry_id == b"0-%d" % number, f"ledger entry {number} is missing"
            self._take_in(decode_entry(fields[b"entry"]))
        accounts = read_accounts(redis)
        assert {player: each.balance for player, each in accounts.items()} == dict(self.balances)
        staked = Counter()
        for key in self.unsettled & self._for_house_chips:
            staked[key[0]] += sum(self.positions[key].values())
        assert Counter({player: each.staked for player, each in accounts.items()}) == staked

    @property
    def unsettled(self):
        return {key for key, stakes in self.positions.items() if stakes and key not in self.paid}

    def compare(self, notebooks):
        """Raises AssertionError at the first thing that a player knows and the store does not."""
        assert not self.unsettled, f"never settled: {self.unsettled}"
        sent, events = set(), dict(self.published)
        for notebook in notebooks:
            assert not notebook.complaints, notebook.complaints[:5]
            for key, slip in notebook.slips.items():
                sent.add((notebook.player, *key))
                self._compare_slip((notebook.player, *key), slip)
            for key, told in notebook.settlements.items():
                key = notebook.player, *key
                assert key in self.paid, f"a settlement was lost: {told}"
                assert (told["returned"], told["balance"]) == self.paid[key], told
                assert told["stakes"] == self.positions[key], told
            for key, event in notebook.events.items():
                assert events.setdefault(key, event) == event, "one seq, two events"
        players = {notebook.player for notebook in notebooks}
        assert not [key for key in self.bets if key[0] in players and key not in sent]
        self._compare_rounds(events)

    def _take_in_history(self, history):
        if not any("dealer" in event.get("rules", ()) for event in history):
            stranger.verify(map(json.dumps, history))
        for event in history:
            self.published[event["table"], event["seq"]] = event
            if event["type"] == "shoe_started":
                rules = msgspec.convert(event["rules"], Rules)
            elif "round" in event:
                assert (event["table"], event["round"]) not in self.outcomes, "a round was redealt"
                self.outcomes[event["table"], event["round"]] = event, rules

    def _take_in(self, entry):
        if isinstance(entry, Entrants):
            assert not self.wallets[entry.wallet].keys() & entry.players, "entered twice"
            self.wallets[entry.wallet].update(dict.fromkeys(entry.players, entry.chips))
            return
        for line in [entry] if isinstance(entry, Grant) else entry.lines():
            balances = self.wallets[entry.wallet]
            balances[line.player] += line.amount
            assert line.balance == balances[line.player] >= 0, (entry, line)
            if isinstance(entry, Grant):
                continue
            key = line.player, entry.table, entry.round
            assert key not in self.paid, f"money moved after its settlement: {key}"
            held = self.positions.get(key, {})
            if isinstance(entry, Bets):
                if not entry.wallet:
                    self._for_house_chips.add(key)
                stakes = self.positions[key] = decode_stakes(line.stakes)
                assert (*key, line.rev) not in self.bets, f"a bet was doubled: {line}"
                assert line.amount == sum(held.values()) - sum(stakes.values()), line
                assert entry.at < entry.closes_at, f"a bet was taken late: {line}"
                self.bets[*key, line.rev] = entry.at, stakes, line.balance
            else:
                outcome, rules = self.outcomes[entry.table, entry.round]
                cards = [tuple(outcome.get(f"{side}_cards", ())) for side in ("player", "banker")]
                payouts = settle(rules, Hand(*cards) if cards[0] else None, held)
                assert line.amount == sum(payout.returned for payout in payouts), line
                self.paid[key] = line.amount, line.balance

    def _compare_slip(self, key, slip):
        if key not in self.bets:
            assert not slip.acks, f"an acknowledged bet was lost: {key}"
            return
        _, stakes, balance = self.bets[key]
        assert stakes == slip.stakes, key
        assert not slip.late, f"a bet made after seeing a card was taken: {key}"
        if not slip.doubted:
            assert not slip.refusals, f"a refused bet was taken: {key} {slip}"
            assert all(ack["balance"] == balance for ack in slip.acks), key

    def _compare_rounds(self, events):
        deadlines, shown = {}, defaultdict(list)
        for _, event in sorted(events.items()):
            if event["type"] == "betting_open":
                assert (event["table"], event["round"]) not in deadlines, "a round was reused"
                deadlines[event["table"], event["round"]] = event["closes_at"]
            elif event["type"] == "card":
                shown[event["table"], event["round"], event["side"]].append(event["card"])
        for (_, *round, _), (at, _, _) in self.bets.items():
            assert at < deadlines.get(tuple(round), at + 1), "taken after the published deadline"
        for (table, round, side), cards in shown.items():
            outcome, _ = self.outcomes[table, round]
            if outcome["type"] == "result":
                assert not Counter(cards) - Counter(outcome[f"{side}_cards"]), "the cards changed"
