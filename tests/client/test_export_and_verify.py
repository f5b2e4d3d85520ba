import csv
import json
import subprocess
from pathlib import Path

import pytest

from baccarat_protocol.game.rules import RULE_SETS
from tests.benchmarks.history import store_history
from tests.harness import stranger
from tests.harness.programs import free_port
from tests.harness.server import BACCARAT, CONFIG, ON_DEAL, baccarat


async def play(client, hands, **joining):
    """Deal that many hands, and wait for the next window so that the history stands still."""
    round = await client.sit(**joining)
    for _ in range(hands):
        await client.deal(round)
        round = (await client.expect("betting_open", round=round + 1))["round"]


def export(server, *flags):
    done = baccarat("export", server.url, "--table", "main", *flags)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def verify(lines, *flags):
    return baccarat("verify", "-", *flags, input="\n".join(lines))


@pytest.mark.parametrize(("rules", "hands"), [("standard", 95), ("six-deck", 75)])
async def test_an_export_is_what_was_sent_and_verifies_until_it_is_changed(
    serve, raw, rules, hands
):
    server = serve(f'{CONFIG}rules = "{rules}"\n')
    client = await raw(server)
    await play(client, hands)
    lines = export(server)
    events = list(map(json.loads, lines))
    kept = ("shoe_started", "result", "shoe_ended")
    assert events[1:] == [message for message in client.seen if message["type"] in kept]
    assert stranger.verify(lines) == hands
    done = verify(lines, "--commitment", client.snapshot["commitment"])
    assert (done.returncode, done.stderr) == (0, "")
    assert f"Verified {hands} hands" in done.stdout
    assert "the whole shuffle" in done.stdout

    # The last hands are in the shoe in play, where there is no seed to check them by.
    *_, before, last = (at for at, event in enumerate(events) if event["type"] == "result")
    rank, suit = events[last]["banker_cards"][0]
    events[last]["banker_cards"][0] = rank + ("S" if suit != "S" else "H")
    swapped = lines.copy()
    swapped[before], swapped[last] = lines[last], lines[before]
    for changed, round in (
        (map(json.dumps, events), hands),
        (lines[:before] + lines[before + 1 :], hands - 1),
        (swapped, hands - 1),
    ):
        done = verify(changed)
        assert (done.returncode, done.stdout) == (1, "")
        assert f"round {round}" in done.stderr


async def test_a_history_verifies_across_a_crash_and_a_change_of_rules(serve, raw):
    server = serve()
    await play(first := await raw(server), 3)
    server.kill()
    server.config.write_text(f'{CONFIG}rules = "ez"\n')
    await play(await raw(server.start()), 3, token=first.welcome["token"])
    report = verify(export(server)).stdout
    assert "Verified 6 hands in 2 shoes" in report
    assert "hands, for new rules" in report


async def test_a_private_scripted_table_needs_its_invite_and_is_labelled(serve, raw):
    server = serve(
        f'[tables.main]\n{ON_DEAL}invite = "sesame"\ncards = ["9h", "K♠", "10d", "2c"]\n'
    )
    await play(await raw(server), 2, invite="sesame")
    refused = baccarat("export", server.url, "--table", "main", "--csv")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "invite" in refused.stderr
    lines = export(server, "--invite", "sesame")
    assert baccarat("export", f"{server.url}/table/main?invite=sesame").stdout.splitlines() == lines
    assert "Scripted: the operator chose the cards" in verify(lines).stdout
    rows = csv.DictReader(export(server, "--invite", "sesame", "--csv"))
    assert [(row["round"], row["player_cards"], row["scripted"]) for row in rows] == [
        ("1", "9H TD", "1"),
        ("2", "9H TD", "1"),
    ]


def test_a_long_history_comes_whole_through_a_tight_rate_limit(serve, start_redis):
    redis = start_redis()
    server = serve("[limits]\nmessages_per_second = 3\n[tables.main]\n", redis=redis.url)
    hands = store_history(redis, RULE_SETS["standard"], 25)
    assert f"Verified {hands:,} hands in 25 shoes" in verify(export(server)).stdout
    rows = csv.DictReader(export(server, "--csv"))
    assert [int(row["round"]) for row in rows] == list(range(1, hands + 1))


def test_an_export_that_fails_says_why_in_one_line(serve):
    server = serve()
    for url, table, cause in (
        (server.url, "mian", "mian"),
        (f"http://127.0.0.1:{free_port()}", "main", "127.0.0.1"),
    ):
        done = baccarat("export", url, "--table", table)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        assert cause in done.stderr
    with Path("/dev/full").open("wb") as full:
        command = [BACCARAT, "export", server.url]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.stderr == "baccarat: the export is incomplete: No space left on device\n"
    assert done.returncode == 1


def test_a_table_that_has_dealt_nothing_proves_nothing(serve):
    done = verify(export(serve()))
    assert done.returncode == 1
    assert "proves nothing" in done.stderr
