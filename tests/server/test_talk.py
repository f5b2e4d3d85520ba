"""Reactions and chat on the wire, across two servers."""

import pytest

from baccarat_protocol.wire.codecs import JSON
from baccarat_protocol.wire.notices import ChatLine, Reaction, Talk
from baccarat_server.gateway.chatter import Backlog
from tests.harness.redis import RedisServer
from tests.harness.tables import NO_RATE_LIMITS, table
from tests.server.parties import Party, id_of, newcomer

CONFIG = (
    NO_RATE_LIMITS
    + table()
    + table("open", chat=True)
    + table("den", invite="sesame")
    + table("library", invite="sesame", chat=False)
)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    started = RedisServer(tmp_path_factory.mktemp("redis")).start()
    yield started
    started.kill()


@pytest.fixture(scope="module")
def servers(store, serve_module):
    return [serve_module(CONFIG, redis=store.url) for _ in range(2)]


def heard(client, part):
    return [one for news in client.seen if news["type"] == "talk" for one in news.get(part, ())]


async def test_talk_crosses_servers_and_reaches_only_its_table(servers, raw, store):
    party = await Party.start(servers[0], raw)
    bo, cy = await party.guest("Bo", servers[1]), await party.guest("Cy", servers[1])
    outsider = await newcomer(servers[1], raw)
    await outsider.watch("main")
    refusal = await outsider.ask("say", table=party.table, text="Let me in")
    assert refusal["code"] == "not_joined"
    await party.order("ban", player_id=id_of(cy))
    await cy.expect("removed")
    assert (await cy.ask("react", table=party.table, emote="cry"))["code"] == "not_joined"

    await party.owner.ask("rename", name="May")
    await party.order("say", text=" <b>好路</b> ")
    may = {"player_id": id_of(party.owner), "name": "May"}
    assert (await bo.expect("talk"))["lines"] == [may | {"text": "<b>好路</b>"}]
    await party.order("say", text="<b>好路</b>")
    await party.order("react", emote="monkey")
    assert (await bo.expect("talk"))["reactions"] == [may | {"emote": "monkey"}]
    assert len(heard(bo, "lines")) == 1
    for client in (cy, outsider):
        await client.ask("get_time")
        assert "talk" not in {news["type"] for news in client.seen}
    assert not any(
        b"monkey" in b"".join(e.values()) for _, e in store.client.xrange("{baccarat}:feed")
    )


@pytest.mark.parametrize(
    ("name", "has_chat"), [("main", False), ("open", True), ("den", True), ("library", False)]
)
async def test_chat_is_for_private_tables_unless_the_config_says(servers, raw, name, has_chat):
    ada = await raw(servers[0])
    await ada.sit(name, invite="sesame")
    assert ada.snapshot.get("chat", False) is has_chat
    reply = await ada.ask("say", table=name, text="Hello")
    assert reply.get("code") == (None if has_chat else "not_allowed")
    assert (await ada.ask("react", table=name, emote="clap"))["type"] == "ok"


async def test_the_owner_switches_chat_at_once(servers, raw):
    party = await Party.start(servers[0], raw)
    bo = await party.guest("Bo", servers[1])
    await party.order("update_table", settings={"chat": False})
    assert "chat" not in await bo.expect("announcement", what="chat_off")
    assert (await bo.ask("say", table=party.table, text="Hey"))["code"] == "not_allowed"
    await party.order("update_table", settings={"chat": True})
    assert (await bo.expect("announcement"))["what"] == "chat_on"
    assert (await bo.ask("say", table=party.table, text="Hey"))["type"] == "ok"


async def test_talk_is_bounded_in_kind_length_and_rate(servers, raw):
    ada = await raw(servers[0])
    await ada.sit("open")
    for text in ("x" * 201, " ", "two\nlines", "\x1b[2J", "\u202eevil"):
        assert (await ada.ask("say", table="open", text=text))["code"] == "bad_message"
    assert (await ada.ask("react", table="open", emote="rude"))["code"] == "bad_message"
    for number in range(100, 140):
        await ada.send("react", id=number, table="open", emote="fire")
        await ada.send("say", id=-number, table="open", text=str(number))
    for sign, burst in ((1, 6), (-1, 4)):
        codes = [(await ada.expect(id=sign * number)).get("code") for number in range(100, 140)]
        assert codes[:burst] == [None] * burst
        assert codes.count("rate_limited") > 20


def test_a_crowds_talk_is_one_small_notice_that_counts_everyone():
    backlog = Backlog()
    for number in range(10_000):
        who = f"{number:016}", "W" * 32
        backlog.add(Talk("main", (Reaction(*who, "clap"),), lines=(ChatLine(*who, "x" * 200),)))
    (talk,) = backlog.values()
    assert len(talk.reactions) + talk.crowd["clap"] == 10_000
    assert len(JSON.encode(talk)) < 4000


async def test_without_channel_rights_talk_stays_within_its_server(start_redis, serve, raw):
    redis = start_redis()
    redis.client.execute_command("ACL", "SETUSER", "default", "resetchannels")
    server = serve(CONFIG, redis=redis.url)
    ada = await raw(server)
    round = await ada.sit()
    await ada.ask("react", table="main", emote="luck")
    assert (await ada.expect("talk"))["reactions"][0]["emote"] == "luck"
    assert (await ada.bet(round, banker=500))["type"] == "bet_ok"
    await ada.deal(round)
    assert server.log.count("+publish +subscribe") == 1
