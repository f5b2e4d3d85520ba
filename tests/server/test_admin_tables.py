"""`baccarat admin` has an owner's powers at every table."""

import asyncio
import json
import signal
from urllib.parse import parse_qs, urlsplit

from baccarat_server.redis_link.link import open_store
from baccarat_server.store import leases
from tests.harness.tables import NO_RATE_LIMITS, table
from tests.server.houses import fails, listed, succeeds
from tests.server.parties import Party, id_of, newcomer


async def test_the_operator_runs_a_players_table(serve, raw):
    server = serve("starting_balance = 2000\n" + table())

    def admin(*arguments):
        return succeeds("admin", *server.store_flags, *arguments).strip()

    mei = await newcomer(server, raw, "Mei")
    link = urlsplit(
        admin("start", "美的生日", "mei", "min_bet=5", "rules=ez", "betting_seconds=200")
    )
    assert link.netloc == f"127.0.0.1:{server.port}"
    name, [invite] = link.path.removeprefix("/table/"), parse_qs(link.query)["invite"]
    await mei.watch(name)
    party = Party(server, raw, mei, name, invite)
    bo, troll = await party.guest(), await party.guest("Troll")
    for what, *command in [
        ("title", "set", name, "title=12", "max_bet=$1,000"),
        ("locked", "lock", name),
        ("paused", "pause", name),
        ("new_game", "new-game", name),
        ("grant", "take", name, "Bo", "0.50"),
        ("grant", "grant", "Bo", "3", "--purse", name),
        ("banned", "ban", name, "Troll"),
        ("invite", "new-invite", name),
        ("bots", "bots", name, 0),
        ("owner", "hand-over", name, "Bo"),
    ]:
        admin(*command)
        await bo.expect("announcement", what=what)
        if what == "new_game":
            await bo.expect("snapshot", wallet=f"{name}:2")
    await troll.expect("removed")
    shown = json.loads(admin("table", name, "--json"))
    assert (shown["title"], shown["owner"], shown["locked"]) == ("12", id_of(bo), True)
    assert (shown["settings"]["min_bet"], shown["settings"]["max_bet"]) == (500, 100_000)
    assert ["$2,002.50", "$0", "0", "owner,here", "Bo"] in [
        line.split()[1:] for line in admin("table", name).splitlines()
    ]
    code = admin("tv", name).rpartition("/tv/")[2]
    assert (await troll.ask("open_tv", code=code))["table"] == name
    assert "from 5 to 300" in fails(
        "admin", *server.store_flags, "set", name, "betting_seconds=1", status=2
    )

    admin("close", name)
    await bo.expect("table_closed")
    assert [row["table"] for row in listed("tables", *server.store_flags)] == ["main"]
    admin("reopen", name)
    succeeds("audit", *server.store_flags)


async def test_orders_at_a_configs_table_last_until_its_section_changes(serve, raw):
    server = serve(table())
    admin = "admin", *server.store_flags
    ada = await raw(server)
    await ada.sit()
    assert "no chips of its own" in fails(*admin, "new-game", "main", status=2)
    succeeds(*admin, "set", "main", "title=Ordered")
    succeeds(*admin, "lock", "main")
    for config, title in ((table(), "Ordered"), (table(title="Configured"), "Configured")):
        server.stop()
        server.config.write_text(config)
        stranger, again = await newcomer(server.start(), raw), await raw(server)
        assert (await stranger.ask("join", table="main"))["code"] == "table_locked"
        await again.sit(token=ada.welcome["token"])
        assert again.snapshot["title"] == title

    # An owner gets a table with chips of its own, and so never the house's.
    succeeds(*admin, "hand-over", "main", "Ada")
    await again.expect("snapshot", purse="main")
    await again.ask("grant", table="main", player_id=id_of(ada), amount=500)
    assert (await again.ask("login", token=ada.welcome["token"]))["balance"] == 100_000

    # A new code shuts out a config table's guests, but not its owner.
    await again.ask("update_table", table="main", new_invite=True)
    await again.ask("leave", table="main")
    assert (await again.ask("join", table="main"))["type"] == "snapshot"


async def test_throwaway_names_can_be_hidden_and_the_standings_reset(serve, raw):
    server = serve(NO_RATE_LIMITS + table(cards="9H 2S KD 3C"))
    admin = "admin", *server.store_flags
    players = [await raw(server) for _ in range(6)]
    for number, (player, stake) in enumerate(zip(players, (9, 8, 5, 5, 3, 1), strict=True)):
        await player.sit(name=f"P{number}")
        await player.bet(1, player=100 * stake)
    for player in players:
        await player.ask("ready", table="main", round=1)
    await player.expect("settled")

    async def ranks(**page):
        rows = (await player.ask("get_standings", table="main", **page))["rows"]
        return [(row["rank"], row["net"] // 100) for row in rows]

    for name in ("P0", "P4"):
        succeeds(*admin, "hide", name)
    assert await ranks() == [(1, 8), (2, 5), (2, 5), (4, 1)]
    assert [(await ranks(offset=n, limit=1))[0] for n in range(4)] == await ranks()
    while (await player.expect("pool"))["standings"][:1] != [
        {"player_id": id_of(players[1]), "name": "P1", "bot": False, "net": 800}
    ]:
        pass
    succeeds(*admin, "unhide", "P0")
    assert (await ranks())[0] == (1, 9)

    succeeds(*admin, "reset-standings", "main")
    assert (await player.expect("snapshot", net=0))["balance"] == 100_100
    assert await ranks() == []
    succeeds("audit", *server.store_flags)


def test_a_house_of_private_tables_says_how_to_reach_them_and_logs_no_code(serve):
    server = serve(table("den", invite="velvet-rope"))
    server.stop()
    assert f"{server.url}/table/den?invite=" in server.log
    assert "velvet-rope" not in server.log


async def test_a_new_tables_link_is_given_only_once_it_works(serve, raw, start_redis):
    redis = start_redis()
    server = serve(table(), redis=redis.url)
    mei = await newcomer(server, raw, "Mei")

    async def is_running():
        async with open_store(redis.url) as store:
            return await leases.read_live_processes(store)

    server.process.send_signal(signal.SIGSTOP)
    starting = asyncio.create_task(
        asyncio.to_thread(succeeds, "admin", *server.store_flags, "start", "Late", "mei")
    )
    await asyncio.wait([starting], timeout=0.5)
    # Once the frozen server's lease has run out, there is nothing to wait for.
    gave_link_early = starting.done() and await is_running()
    server.process.send_signal(signal.SIGCONT)
    await mei.watch(urlsplit((await starting).strip()).path.removeprefix("/table/"))
    assert not gave_link_early
