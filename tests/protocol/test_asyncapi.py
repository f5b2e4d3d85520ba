"""docs/asyncapi.json and docs/protocol.md against the message types and a real server."""

import json
import re
from typing import get_args

import pytest
from jsonschema import Draft7Validator, ValidationError

from baccarat_protocol.wire.errors import Closing, ErrorCode
from tests.harness.server import CONFIG
from tests.protocol import asyncapi

DOCUMENT = json.loads(asyncapi.PATH.read_text())
PAGE = asyncapi.PATH.with_name("protocol.md")

SCRIPTED = 'cards = ["3H", "TS", "3D", "3C", "4S"]\n'
BRIEF = "[tables.brief]\nbetting_seconds = 0.05\ncard_seconds = 0\nresult_seconds = 0\n"


def closed(schema):
    """The published schemas allow new fields. Here one that is not described is a fault."""
    return {**schema, "additionalProperties": False}


SCHEMAS = {name: closed(schema) for name, schema in DOCUMENT["components"]["schemas"].items()}


def validate(message):
    payload = DOCUMENT["components"]["messages"][message["type"]]["payload"]
    Draft7Validator({**payload, "components": {"schemas": SCHEMAS}}).validate(message)


@pytest.mark.parametrize(
    "message",
    [
        {"type": "card", "table": "t", "seq": 1, "round": 1, "side": "player", "total": 1},
        {"type": "bet", "table": "t", "round": 1, "rev": 0, "stakes": {}},
        {"type": "bet", "table": "t", "round": 1, "rev": 1, "stakes": {"tie": "5"}},
        {"type": "time", "now": 1, "zone": "UTC"},
    ],
)
def test_the_schemas_refuse_what_is_wrong(message):
    with pytest.raises(ValidationError):
        validate(message)


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
async def test_real_traffic_validates(serve, raw, encoding):
    server = serve(f"starting_balance = 5\n{CONFIG}{SCRIPTED}{BRIEF}")
    player, tab = await raw(server, encoding), await raw(server, encoding)
    asked = set()

    async def ask(type, **fields):
        validate({"type": type, **fields})
        reply = await player.ask(type, **fields)
        allowed = DOCUMENT["operations"][type]["reply"]["messages"]
        assert allowed[0]["$ref"].endswith(f"/{reply['type']}"), reply
        asked.add(type)
        return reply

    token = (await ask("login", name="Ada", bot=True))["token"]
    round = await tab.sit(token=token)
    await ask("join", table="main")
    await ask("bet", table="main", round=round, rev=2, stakes={"player": 400, "tie": 100})
    assert (await player.bet(round, 1))["code"] == "stale_bet"
    await tab.expect("pool", totals={"player": 400, "tie": 100})
    await ask("ready", table="main", round=round)
    await player.expect("betting_open", round=round + 1)
    await ask("rebuy", table="main")
    await tab.expect("balance")
    await ask("join", table="main")
    await ask("get_round", table="main", round=round)
    await ask("get_history", table="main", limit=2)
    assert (await ask("get_results", table="main"))["played"]
    await ask("rename", name="Bo")
    await ask("link_device", token=token, page="http://games.test/")
    assert (await ask("get_shoes", table="main"))["shoes"]
    await ask("join", table="brief")
    await player.expect("result", table="brief")
    for type in ("get_odds", "leave"):
        await ask(type, table="brief")
    for type in ("get_time", "get_lobby", "watch_lobby"):
        await ask(type)

    guest = await raw(server, encoding)
    guest_id = (await guest.ask("login", name="Bo"))["player_id"]
    await ask("get_table_options")
    made = await ask("create_table", title="Party", settings={"min_bet": 200}, key="k")
    at = {"table": made["table"]}
    await ask("join", **at)
    await ask("update_table", **at, locked=True)
    await guest.ask("knock", **at, invite=made["invite"])
    await ask("admit", **at, player_id=guest_id)
    await guest.ask("join", **at, can_cut=True)
    await ask("grant", **at, player_id=guest_id, amount=-100)
    for type in ("get_table", "get_invite", "get_standings", "new_game"):
        await ask(type, **at)
    cut = {**at, "shoe": (await guest.expect("cut_wanted"))["shoe"], "entropy": "ab" * 32}
    validate({"type": "cut", **cut})
    await guest.ask("cut", **cut)
    await ask("open_tv", code=(await ask("create_tv_code", **at))["code"])
    await ask("get_my_tables")
    await ask("ban", **at, player_id=guest_id)
    await guest.expect("removed")
    await ask("start_contest", **at, hands=2, chips=1000, hidden_hands=2)
    last = (await player.expect("betting_open", stakes_hidden=True))["round"]
    await ask("add_entrant", **at, player_id=tab.welcome["player_id"])
    await ask("ready", **at, round=last)
    await player.expect("place", played=1)
    for type in ("end_contest", "get_contest", "get_standings", "join"):
        await ask(type, **at)
    at = {"table": (await ask("create_table", title="Club", settings={"dealer": "owner"}))["table"]}
    await ask("join", **at)
    await ask("new_shoe", **at, burn="5D")
    await ask("open_betting", **at)
    await ask("close_betting", **at, round=1)
    for index, card in ((0, "8H"), *enumerate(("9H", "2S", "KD", "3C"))):
        await ask("enter_card", **at, round=1, index=index, card=card)
    await ask("confirm_hand", **at, round=1)
    await ask("open_betting", **at)
    await ask("void_hand", **at, round=2)
    at = {"table": (await ask("create_table", title="Slow", settings={"squeeze": True}))["table"]}
    await guest.ask("join", **at, invite=(await ask("get_invite", **at))["invite"])
    await guest.watch(**at, can_squeeze=True)
    await guest.bet(1, **at, player=100)
    await guest.ask("ready", **at, round=1)
    while not (await guest.expect("squeeze"))["turn"]:
        pass
    card = {**at, "round": 1, "side": "player", "slot": 0}
    for type, fields in (
        ("react", {**at, "emote": "wow"}),
        ("say", {**at, "text": "Monkey!"}),
        ("peel", {**card, "fold": {"dx": -40, "dy": 0}}),
        ("turn_card", card),
    ):
        validate({"type": type, **fields})
        assert (await guest.ask(type, **fields))["type"] == "ok"
        asked.add(type)
    for type in ("talk", "peeled"):
        await guest.expect(type)
    asked |= {"knock", "cut"}

    heard = player.seen + tab.seen + guest.seen
    for message in heard:
        validate(message)
    unheard = DOCUMENT["components"]["messages"].keys() - asked - {each["type"] for each in heard}
    # Only a host or a failed store causes these.
    assert unheard <= {"round_void", "table_idle", "table_closed", "deal_pressed"}


def test_the_page_has_every_message_with_its_fields_and_every_code():
    page = "".join(part.read_text() for part in PAGE.parent.glob("protocol*.md"))
    words = set(re.findall(r"`(\w+)\??`", page))
    for name, schema in DOCUMENT["components"]["schemas"].items():
        assert schema["properties"].keys() <= words, name
    assert {asyncapi.tag(kind) for kind in asyncapi.MESSAGES} | set(get_args(ErrorCode)) <= words
    assert all(f"| {code.value} |" in page for code in Closing)


async def test_the_pages_conversation_is_the_servers(serve, raw):
    """What the page shows of each message is in the real one, secrets and times aside."""
    server = serve(f'{CONFIG}cards = ["9H", "2S", "KD", "3C"]\n')
    await (await raw(server)).watch()
    client = await raw(server)
    lines = re.findall(r"^([<>]) (\{.*\})$", PAGE.read_text(), re.MULTILINE)
    assert len(lines) > 10
    for direction, line in lines:
        message = json.loads(line.replace(", ...}", "}"))
        if direction == ">":
            await client.send(**message)
        else:
            await client.expect(**message)
