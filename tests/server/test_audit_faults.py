"""The audit names each kind of fault that is planted in a played house."""

import asyncio
import json
import struct

import msgpack
import pytest

from baccarat_server.audit import spilling_dict
from baccarat_server.audit.examination import audit
from baccarat_server.audit.findings import Discrepancy
from baccarat_server.maintenance.access import open_existing
from tests.harness.redis import RedisServer
from tests.harness.server import Server
from tests.server.houses import PREFIX, TWO_TABLES, play_an_evening, read_ledger

# Where things are in an entry, and in its first line.
AT, PURSE, TABLE, ROUND, CLOSES_AT, VERDICTS, LINES, CLOSED_AFTER = 1, 2, 3, 4, 5, 5, 6, 7
AMOUNT, BALANCE, REV, PREVIOUS, STAKES, LAST_BET = 1, 2, 3, 4, 5, 5


class Books:
    """A house to tamper with. `ledger` is a list of entries, stored again by `save`."""

    def __init__(self, client, ada):
        self.client, self.ada = client, ada
        self.ledger = list(read_ledger(client).values())

    def entries(self, kind, number, table="lesson"):
        return [e for e in self.ledger if e[0] == kind and e[TABLE : ROUND + 1] == [table, number]]

    def bet(self, number=1):
        """Ada's first bet of a round: $5 on Player."""
        return self.entries("bets", number)[0]

    def settlement(self, number=1):
        """Ada's line is first: $19.50 for $10 on Banker and $1 on Tie."""
        return self.entries("settlement", number)[0]

    def after(self, entry, new):
        self.ledger.insert(self.ledger.index(entry) + 1, new)

    def shift_account(self, key="accounts", balance=0, staked=0):
        old = struct.unpack("<ddd", self.client.hget(PREFIX + key, self.ada))
        new = struct.pack("<ddd", old[0] + balance, old[1], old[2] + staked)
        self.client.hset(PREFIX + key, self.ada, new)

    def change_history(self, kind, change):
        """Apply `change` to the first event of this kind at `lesson`. None deletes it."""
        key = PREFIX + "history:lesson"
        events = {at: msgpack.unpackb(fields[b"event"]) for at, fields in self.client.xrange(key)}
        at = next(at for at, event in events.items() if event["type"] == kind)
        change(events[at]) if change else events.pop(at)
        self.client.delete(key)
        for at, event in events.items():
            self.client.xadd(key, {"event": msgpack.packb(event)}, at)

    def save(self):
        self.client.delete(PREFIX + "ledger")
        for number, entry in enumerate(self.ledger, 1):
            if entry is not None:
                self.client.xadd(PREFIX + "ledger", {"entry": msgpack.packb(entry)}, f"0-{number}")
        self.client.hset(PREFIX + "house", "ledger", len(self.ledger))


def put(values, index, value):
    values[index] = value


def add(values, amount, *indexes):
    for index in indexes:
        values[index] += amount


def restake(books, number, **stakes):
    put(books.bet(number)[LINES], STAKES, json.dumps(stakes))


def overpay_consistently(books):
    """Every sum still adds up, so only the cards can tell."""
    add(books.settlement(3)[LINES], 50, AMOUNT, BALANCE)
    books.shift_account("accounts:lesson", balance=50)


def overdraw(books):
    [grant] = (e for e in books.ledger if e[0] == "grant" and e[2] and e[4] == books.ada)
    grant[5:] = 100, 100
    put(books.bet()[LINES], BALANCE, -400)


def unsettle(books, number):
    del books.settlement(number)[LINES][:7]


def void(event):
    event["type"] = "round_void"


FAULTS = [
    (lambda b: b.shift_account(balance=1), r"player \w+ has \$.*, but the ledger sums to"),
    (lambda b: b.shift_account(balance=0.5), r"account of player \w+ cannot be read"),
    (lambda b: b.shift_account(balance=1e30), "but the ledger sums to"),
    (lambda b: b.shift_account(staked=-2500), r"\$0 marked as staked, but .* leaves \$25"),
    (lambda b: b.shift_account("accounts:lesson", 100), r"purse lesson\) has \$1,026.50, but"),
    (lambda b: b.client.hset(PREFIX + "accounts", b.ada, "junk"), "cannot be read"),
    (lambda b: b.client.hdel(PREFIX + "accounts", b.ada), "has no account"),
    (lambda b: b.client.delete(PREFIX + "accounts:lesson"), r"lesson\) has no account"),
    (lambda b: b.client.hset(PREFIX + "accounts", "x", bytes(24)), "no entry in the ledger"),
    (lambda b: put(b.ledger, 6, None), "ledger entry 7 is missing"),
    (lambda b: b.ledger.append(None), r"ledger entry \d+ is missing"),
    (lambda b: put(b.ledger, 6, "junk"), "ledger entry 7 cannot be read"),
    (lambda b: b.bet()[LINES].pop(), "cannot be read"),
    (lambda b: put(b.bet()[LINES], STAKES, "{"), "cannot be read"),
    (lambda b: put(b.settlement()[LINES], AMOUNT, None), "cannot be read"),
    (lambda b: add(b.ledger[0], 100, 5), r"entry 1: it leaves player \w+ with \$1,000, but"),
    (lambda b: b.ledger.append(b.ledger[0]), "a second starting balance"),
    (lambda b: put(b.ledger[0], 3, "host"), "before having an account"),
    (lambda b: put(b.ledger[0], 5, -1), r"was granted -\$0.01"),
    (lambda b: put(b.bet()[LINES], 0, "nobody"), "bet before having an account"),
    (lambda b: add(b.bet()[LINES], 100, AMOUNT, BALANCE), r"charged \$4 to go from .*\$0 to \$5"),
    (lambda b: add(b.bet()[LINES], 100, BALANCE), r"with \$996, but the ledger sums to \$995"),
    (lambda b: b.after(b.bet(), b.bet()), "rev 1 accepted after rev 1"),
    (lambda b: put(b.bet()[LINES], PREVIOUS, 1), "follows entry 0, but names 1"),
    (overdraw, r"staked \$4 more than they had"),
    (lambda b: restake(b, 1, player=50_100), r"\$501 on player, where the limits"),
    (lambda b: restake(b, 1, player=550), r"\$5.50 on player, where the limits"),
    (lambda b: restake(b, 1, panda_eight=500), "panda_eight, which was not open"),
    (lambda b: restake(b, 2, player_pair=500), "player_pair, which was not open"),
    (lambda b: put(b.bet(), AT, b.bet()[CLOSES_AT]), "0 ms after the window closed"),
    (lambda b: add(b.entries("bets", 1)[1], 1, CLOSES_AT), "deadline is not the one"),
    (lambda b: b.after(b.settlement(), b.bet()), "after the round's settlement had begun"),
    (lambda b: add(b.settlement(), -1, CLOSED_AFTER), "took bets after the window had closed"),
    (lambda b: b.ledger.append(b.bet()), "after round 3 had opened"),
    (lambda b: put(b.entries("bets", 4, "main")[0], ROUND, 5), "round 5, which never opened"),
    (lambda b: put(b.bet(), PURSE, ""), "mixes real balances and practice money"),
    (lambda b: put(b.settlement(), PURSE, ""), "mixes real balances and practice money"),
    (overpay_consistently, r"paid \$20 on banker \$10, tie \$1, but the cards pay \$19.50"),
    (lambda b: add(b.settlement()[LINES], 1, BALANCE), "but the ledger sums to"),
    (lambda b: b.settlement()[VERDICTS].reverse(), "payouts that are not theirs"),
    (lambda b: add(b.settlement()[LINES], -1, LAST_BET), "but was settled on"),
    (lambda b: b.after(b.settlement(), b.settlement()), r"round 1\): .* was settled twice"),
    (lambda b: b.ledger.append(b.settlement()), "a round that has no open positions"),
    (lambda b: put(b.settlement()[LINES], 0, "nobody"), "was settled, but had no stakes"),
    (lambda b: unsettle(b, 1), r"round 1: banker \$10, tie \$1 of player \w+ was never settled"),
    (lambda b: unsettle(b, 3), "round 3: .* was never settled"),
    (lambda b: b.client.hset(PREFIX + "table:main", "paid", 1), "round 4: .* was never settled"),
    (lambda b: b.change_history("result", None), "no outcome in the history"),
    (lambda b: b.change_history("result", void), r"a void round refunds \$11"),
    (lambda b: b.change_history("result", lambda e: e.pop("round")), "cannot be read"),
    (lambda b: b.change_history("result", lambda e: put(e, "round", 2)), "two outcomes"),
    (lambda b: b.change_history("result", lambda e: put(e, "winner", "tie")), "cards say banker"),
    (lambda b: b.change_history("result", lambda e: e["player_cards"].append("AS")), "drawing"),
    (lambda b: b.change_history("result", lambda e: e["banker_cards"].pop()), "drawing"),
    (lambda b: b.change_history("shoe_started", None), "the start of this round's shoe"),
    (
        lambda b: b.change_history(
            "shoe_started", lambda e: add(e["rules"], 5, "commission_percent")
        ),
        r"but the cards pay \$19$",
    ),
]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    redis = RedisServer(folder / "redis").start()
    server = Server(folder, TWO_TABLES, redis=redis.url)
    try:
        ada, _ = asyncio.run(play_an_evening(server.start()))
        server.stop()
        redis.client.config_set("appendonly", "no")
        yield (
            redis,
            ada["player_id"],
            {key: redis.client.dump(key) for key in redis.client.scan_iter()},
        )
    finally:
        server.close()
        redis.kill()


@pytest.fixture(params=[spilling_dict.MOST_IN_MEMORY, 0], ids=["in memory", "spilled"])
def books(played, request, monkeypatch):
    monkeypatch.setattr(spilling_dict, "MOST_IN_MEMORY", request.param)
    redis, ada, dumps = played
    redis.client.flushall()
    for key, dump in dumps.items():
        redis.client.restore(key, 0, dump)
    return Books(redis.client, ada)


async def test_the_house_is_sound_before_a_fault_is_planted(played, books):
    books.change_history("result", lambda event: None)
    books.save()
    async with open_existing(played[0].url) as store:
        assert (await audit(store)).settled == 10


@pytest.mark.parametrize(("plant", "named"), FAULTS, ids=[named for _, named in FAULTS])
async def test_a_planted_fault_is_named(played, books, plant, named):
    plant(books)
    books.save()
    async with open_existing(played[0].url) as store:
        with pytest.raises(Discrepancy, match=named):
            await audit(store)
