"""Getting to a seat: names, remembered players, invites, tokens, and the real commands."""

import re
import stat

import pytest

from baccarat_client.sdk import BaccaratError, Tokens
from baccarat_client.terminal.joining import JoinOptions, join_table
from tests.client.console import Command, at_table
from tests.client.tables import PLAYER_WINS, PRIVATE
from tests.harness.programs import free_port
from tests.harness.server import CONFIG, ON_DEAL, baccarat


async def who(url, **options):
    async with join_table(JoinOptions(url, playing=True, **options)) as model:
        return model.client.welcome and model.client.welcome.player_id


async def test_a_newcomer_is_asked_for_a_name_and_may_watch_first(place):
    async with at_table(place, None) as ada:
        await ada.sees("Take a seat")
        await ada.press("escape")
        await ada.sees("Watching.")
        await ada.press("b", "enter")
        await ada.sees("a name needs at least one visible character")
        await ada.press(*"Qd pb", "enter")
        await ada.sees("Balance $1,000", "1 playing")
        assert ada.model.client.welcome.name == "Qd pb"
        await ada.press("b")
        await ada.has_staked(banker=5)


async def test_players_are_remembered_by_server_and_name_in_private_files(serve):
    url, other = serve().url, serve().url
    ada = await who(url, name="Ada")
    assert await who(url) == ada
    bo = await who(url, name="Bo")
    assert await who(url) == bo != ada
    assert await who(url, name=" Ada ") == ada
    assert await who(other) is None
    files = list(Tokens(url).folder.iterdir())
    assert files and {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


async def test_a_recovery_link_is_remembered_and_a_wrong_token_loses_nobody(serve, sdk):
    server = serve()
    lost = await sdk(server, name="Lost")
    await (await (await lost.join()).next_round()).bet(tie=700)
    async with at_table(f"{server.url}/table/main#token={lost.token}", None) as back:
        await back.sees("Your bets stand: $7 on Tie.", "Balance $993")
    with pytest.raises(BaccaratError, match="no player has this token"):
        await who(server.url, token="wrong")
    assert await who(server.url) == lost.welcome.player_id
    with Command("play", server.url, "--token") as command:
        command.sees("Recovery token or link: ")
        command.type(f" {server.url}/table/main#token={lost.token} \n")
        command.sees("Your bets stand")
        assert lost.token.encode() not in command.output


async def test_a_device_link_brings_its_player_and_a_namesake_is_tagged(serve, sdk):
    server = serve()
    browser, other = await sdk(server, name="Ada"), await sdk(server, name="Bo")
    await other.join()
    async with at_table((await browser.link_device()).url, None) as ada:
        assert ada.model.client.token == browser.token
        await other.rename("ADA")
        await ada.sees(f"Waiting for you, ADA #{other.welcome.player_id[:4]}")
        await ada.until(lambda: ada.screen.count("ADA #") == 2)  # On the rail too.
    assert await who(server.url) == browser.welcome.player_id


async def test_a_private_table_takes_a_code_or_a_link(serve):
    url = serve(PRIVATE).url
    for link, options in (
        (url, {"table": "den", "invite": "sesame-street"}),
        (f"{url}/table/den?invite=sesame-street", {}),
    ):
        async with join_table(JoinOptions(link, **options)) as model:
            assert model.table.name == "den"
    with pytest.raises(BaccaratError, match="--invite"):
        await who(url, table="den", name="Ada")
    assert await who(url) is None


async def test_without_main_the_first_table_is_joined_and_a_wrong_name_lists_them(serve):
    url = serve(f"[tables.high]\n{ON_DEAL}[tables.low]\n{ON_DEAL}").url
    async with join_table(JoinOptions(url)) as model:
        assert model.table.name == "high"
    with pytest.raises(BaccaratError, match="no table 'hihg'; this server has high, low"):
        await who(url, table="hihg")


def test_the_command_plays_a_hand_and_says_what_stands(serve, tmp_path):
    server = serve(PLAYER_WINS)
    with Command("play", server.url, "--name", "Ada") as command:
        command.sees("Place your bets")
        command.type("ppd")
        command.sees("You won $10.")
        command.sees("Round 2")
        command.type("bq")
        assert command.status() == 0
        command.sees("Ada leaves main with $1,005 in practice chips. Your bets stand: $5 on Banker")
    pin = re.search(rb"baccarat verify FILE --pin (\S+)", command.output)[1].decode()
    export = tmp_path / "export.jsonl"
    export.write_text(baccarat("export", server.url, "--table", "main").stdout)
    assert baccarat("verify", export, "--pin", pin).returncode == 0


def test_watching_ends_with_the_reason_when_the_table_goes(serve):
    server = serve(f"{CONFIG}[tables.brief]\nbetting_seconds = 1\ncard_seconds = 0\n")
    with Command("watch", server.url, "--table", "brief") as command:
        command.sees("Cockroach pig")
        server.stop()
        server.config.write_text(CONFIG)
        server.start()
        assert command.status() == 1
        assert b"brief" in command.output.rpartition(b"baccarat: ")[2]


def test_a_kicked_player_is_told_and_a_recovery_link_brings_them_back(serve):
    server = serve()
    with Command("play", server.url, "--name", "Ada") as command:
        command.sees("Place your bets")
        command.type("t")
        command.sees("$995")
        assert baccarat("admin", *server.store_flags, "kick", "Ada").returncode == 0
        assert command.status() == 1
        assert b"the operator removed you" in command.output.rpartition(b"baccarat: ")[2]
    recovered = baccarat("admin", *server.store_flags, "recover", "Ada").stdout
    token = re.search(r"#token=(\S+)", recovered)[1]
    with Command("play", server.url, f"--token={token}") as command:
        command.sees("Your bets stand: $5 on Tie.")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ([], 1, "127.0.0.1"),
        (["--name", "A" * 33], 2, "at most 32 characters"),
        (["--name", "Ada", "--token", "t"], 2, "leave out --name"),
        (["--token", " "], 2, "the token is empty"),
    ],
)
def test_a_failure_to_start_is_one_line(arguments, status, words):
    with Command("play", f"127.0.0.1:{free_port()}", *arguments) as command:
        assert command.status() == status
        (line,) = command.output.decode().splitlines()
        assert words in line


def test_a_pipe_is_not_a_terminal():
    done = baccarat("watch", f"127.0.0.1:{free_port()}")
    assert (done.returncode, done.stdout) == (2, "")
    assert "needs a terminal" in done.stderr
