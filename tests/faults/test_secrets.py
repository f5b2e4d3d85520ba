"""Nothing about an undealt card leaves the server, by any way out, with or without a fault."""

import asyncio
import base64
import json

import msgspec

from baccarat_protocol.game import fairness
from baccarat_protocol.game.rules import RULE_SETS
from baccarat_protocol.game.shoe import Shoe
from baccarat_server.table.state import Secret
from tests.faults.books import PREFIX
from tests.faults.casino import eventually
from tests.harness.mosquitto import Mosquitto
from tests.harness.server import CONFIG, baccarat

PAGES = ("/", "/table/main", "/board/main", "/round/main/1", "/history/main", "/join/main")


def spellings(secret):
    """As bytes, hex, Base64 and Python would write it."""
    in_base64 = (encode(secret)[:20] for encode in (base64.b64encode, base64.urlsafe_b64encode))
    in_hex = secret.hex().encode()
    return (secret, in_hex, in_hex.upper(), repr(secret)[2:-1].encode(), *in_base64)


def ways_out_with(secret, outputs):
    return {way for way, data in outputs.items() if any(s in data for s in spellings(secret))}


async def test_no_output_holds_the_seed_or_an_undealt_salt(casino, start_redis, raw, tmp_path):
    redis = start_redis("--slowlog-log-slower-than", "0", "--slowlog-max-len", "100000")
    with Mosquitto(tmp_path / "broker") as broker:
        sign = broker.start().subscribe()
        flags = "--mqtt", broker.url
        first, second = [await casino.add_server(CONFIG, *flags, redis=redis.url) for _ in "12"]
        ada, watcher = await raw(second, "msgpack"), await raw(second)
        await ada.sit()
        await watcher.watch()
        for round in (1, 2, 3):
            await ada.bet(round, banker=500)
            result = await ada.deal(round)
            await ada.expect("betting_open", round=round + 1)
            if round == 1:
                first.stop()
            elif round == 2:
                redis.client.client_kill_filter(_type="normal")
        await ada.bet(4, tie=100)

        async def gather_outputs():
            for client in (ada, watcher):
                await client.watch()
                for request in ("get_history", "get_shoes", "get_odds"):
                    assert (await client.ask(request, table="main"))["type"] != "error"
                for round in range(6):
                    await client.ask("get_round", table="main", round=round)
                await client.ask("get_lobby")
            commands = [("export", second.url, "--table", "main"), ("audit", "--redis", redis.url)]
            runs = [await asyncio.to_thread(baccarat, *command) for command in commands]
            assert [run.returncode for run in runs] == [0, 0]
            texts = {
                "frames": json.dumps(ada.seen + watcher.seen),
                "export": runs[0].stdout + runs[0].stderr,
                "audit": runs[1].stdout + runs[1].stderr,
                "metrics": second.get("/metrics")[1],
                "pages": "".join(second.get(page)[1] for page in PAGES),
                "logs": first.log + second.log + (redis.folder / "redis.log").read_text(),
            }
            assert all(texts.values())
            return {way: text.encode() for way, text in texts.items()} | {
                "mqtt": b"".join(each.topic.encode() + each.payload for each in sign.heard),
                "slowlog": b"".join(each["command"] for each in redis.client.slowlog_get(100_000)),
            }

        sign.expect("baccarat/tables/main/events", type="betting_open", round=4)
        outputs = await gather_outputs()
        seed = msgspec.json.decode(redis.client.hget(f"{PREFIX}secrets", "main"), type=Secret).seed
        shoe = Shoe(RULE_SETS["standard"], seed)
        undealt = result["proof"]["position"] + len(result["proof"]["salts"])
        burned = range(1, shoe.first_position)
        hidden = [fairness.salt(seed, at) for at in (*burned, *range(undealt, len(shoe.cards)))]
        links = [bytes.fromhex(shoe.link(at)) for at in range(undealt + 1, len(shoe.cards))]
        for secret in (seed, *hidden, *links):
            assert not ways_out_with(secret, outputs)

        # The same search does find what has been published.
        public = {"frames", "export", "mqtt"}
        assert ways_out_with(fairness.salt(seed, undealt - 1), outputs) >= public
        await asyncio.to_thread(baccarat, "admin", "end-shoe", "main", "--redis", redis.url)
        await ada.deal(4)
        await ada.expect("shoe_ended")
        await eventually(lambda: any(b"shoe_ended" in each.payload for each in sign.heard), "MQTT")
        assert ways_out_with(seed, await gather_outputs()) >= public
