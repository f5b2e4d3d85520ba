"""History, the lobby, a round's record and the odds."""

from tests.harness.server import NO_RATE_LIMIT, ON_DEAL

ONE_DECK = f"{NO_RATE_LIMIT}[tables.main]\n{ON_DEAL}decks = 1\n"


async def play(player, round, hands):
    for number in range(round, round + hands):
        await player.deal(number)
        await player.expect("betting_open", round=number + 1)


async def test_history_pages_both_ways_are_the_events_as_sent(serve, raw):
    ada = await raw(serve(ONE_DECK))
    await play(ada, await ada.sit(), 20)
    sent = [m for m in ada.seen if m["type"] in ("shoe_started", "result", "shoe_ended")]
    for backwards in (False, True):
        events, cursor = [], None
        while cursor or not events:
            page = await ada.ask(
                "get_history", table="main", limit=7, cursor=cursor, backwards=backwards
            )
            events, cursor = events + page["events"], page["cursor"]
        assert (events[::-1] if backwards else events)[1:] == sent

    shoes = (await ada.ask("get_shoes", table="main"))["shoes"]
    ended = [event for event in sent if event["type"] == "shoe_ended"]
    assert [(s["shoe"], len(s["roads"]["bead"])) for s in shoes[::-1]] == [
        (event["shoe"], event["hands"]) for event in ended
    ]
    older = await ada.ask("get_shoes", table="main", before=shoes[0]["shoe"])
    assert older["shoes"] == shoes[1:]
    [first] = (await ada.ask("get_history", table="main", round=3, limit=1))["events"]
    assert first["round"] == 3


async def test_a_record_shows_my_bets_and_refusals_to_me_alone(serve, raw):
    server = serve(ONE_DECK)
    ada, bo, stranger = await raw(server), await raw(server), await raw(server)
    round = await ada.sit()
    await ada.bet(round, 1, player=500)
    await ada.bet(round, 2, player=550)
    await ada.bet(round, 2, banker=700)
    in_play = await ada.ask("get_round", table="main", round=round)
    assert (in_play["outcome"], in_play["shoe_ended"], len(in_play["bets"])) == (None, None, 3)
    await play(ada, round, 1)
    await ada.bet(round, 3, tie=100)
    await play(ada, round + 1, 12)

    record = await ada.ask("get_round", table="main", round=round)
    assert [(bet["rev"], bet["refused"], bet["balance"]) for bet in record["bets"]] == [
        (1, None, 99_500),
        (2, "bad_stake", 99_500),
        (2, None, 99_300),
        (3, "betting_closed", record["settled"]["balance"]),
    ]
    assert record["bets"][2]["at"] <= record["outcome"]["at"] <= record["bets"][3]["at"]
    assert record["settled"] == await ada.expect("settled")
    assert record["link"] == ada.snapshot["link"]
    assert record["shoe_ended"]["shoe"] == record["shoe_started"]["shoe"] == 1

    await bo.ask("login", name="Bo")
    for other in (bo, stranger):
        theirs = await other.ask("get_round", table="main", round=round)
        assert (theirs["outcome"], theirs["bets"], theirs["settled"]) == (
            record["outcome"],
            [],
            None,
        )


async def test_refusals_are_bounded_whatever_round_they_name(serve, raw, start_redis):
    redis = start_redis()
    ada = await raw(serve(redis=redis.url))
    round = await ada.sit()
    for number in range(100):
        await ada.bet(round + 1 + number, 1 + number, tie=100)
        await ada.bet(-number, 1 + number, tie=100)
    record = await ada.ask("get_round", table="main", round=round)
    assert len(record["bets"]) == 20
    assert record["bets"][-1]["rev"] == 100
    assert len(redis.client.keys("*refused*")) == 1


async def test_the_lobby_is_paged_in_the_configs_order(serve, raw):
    server = serve("".join(f"[tables.{name}]\n" for name in "zebra"))
    ada = await raw(server)
    await ada.sit("b")
    page = await ada.ask("get_lobby", offset=1, limit=2)
    assert page["total"] == 5
    assert [(t["table"], t["players"], t["phase"]) for t in page["tables"]] == [
        ("e", 0, "waiting"),
        ("b", 1, "betting"),
    ]


async def test_live_odds_follow_the_cards_seen(serve, raw):
    ada = await raw(serve())
    round = await ada.sit()
    before = await ada.ask("get_odds", table="main")
    await play(ada, round, 1)
    after = await ada.ask("get_odds", table="main")
    assert f"{after['fresh']['banker']['house_edge']:.4%}" == "1.0579%"
    assert after["fresh"] == before["fresh"]
    assert after["live"] != before["live"]
    assert after["position"] > before["position"]
