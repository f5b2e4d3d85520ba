"""Starting and stopping, as a host does it."""

import json
import resource
import signal
import socket
import stat
from importlib.metadata import version

import pytest
from websockets.exceptions import ConnectionClosedError

from tests.harness.programs import free_port, wait_until
from tests.harness.server import CONFIG, baccarat


def one_line(finished, status):
    assert finished.returncode == status, finished.stderr
    [line] = finished.stderr.splitlines()
    return line


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
async def test_a_restart_carries_on_with_the_same_round_shoe_roads_and_balance(serve, raw, how):
    server = serve()
    ada = await raw(server)
    round = await ada.sit()
    for number in range(round, round + 3):
        await ada.bet(number, banker=500)
        await ada.deal(number)
        await ada.expect("betting_open", round=number + 1)
    await ada.bet(round + 3, 7, player=2500)
    before = await ada.ask("join", table="main")

    assert server.stop(how) == (-how if how == signal.SIGKILL else 0)
    with pytest.raises(
        ConnectionClosedError, match="no close" if how == signal.SIGKILL else "1012"
    ):
        await ada.expect("nothing")
    assert (server.data / "redis.sock").exists() == (how == signal.SIGKILL)

    back = await raw(server.start())
    await back.sit(token=ada.welcome["token"])
    passing = {"id": 0, "now": 0, "pool": 0}
    assert back.snapshot | passing == before | passing
    await back.deal(round + 3)
    assert (await back.expect("settled"))["stakes"] == {"player": 2500}


def test_a_taken_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        finished = baccarat("serve", "--port", port, "--data", tmp_path / "data")
    assert f"port {port} on 127.0.0.1 is taken" in one_line(finished, 1)


def test_a_data_folder_is_private_and_has_one_server(serve):
    server = serve()
    assert stat.S_IMODE(server.data.stat().st_mode) == 0o700
    finished = baccarat("serve", "--port", free_port(), "--data", server.data)
    assert f"{server.data} is in use" in one_line(finished, 1)
    assert server.get("/readyz")[0] == 200


def test_a_wrong_config_or_flag_gets_one_line(tmp_path):
    config = tmp_path / "house.toml"
    assert "No such file" in one_line(baccarat("serve", "--config", config), 2)
    config.write_text("[tables.main]\nrule = 'ez'")
    line = one_line(baccarat("serve", "--config", config), 2)
    assert f"{config}: tables.main.rule: unknown key 'rule'; did you mean 'rules'?" in line
    assert "not both" in one_line(baccarat("serve", "--data", "x", "--redis", "redis://y"), 2)
    assert "redis://HOST" in one_line(baccarat("serve", "--port", 0, "--redis", "localhost"), 2)


def test_a_redis_that_is_not_there_gets_one_line():
    finished = baccarat("serve", "--port", 0, "--redis", f"redis://:hush@127.0.0.1:{free_port()}")
    assert "cannot use the Redis at redis://127.0.0.1" in one_line(finished, 1)
    assert "hush" not in finished.stderr


def test_lan_prints_an_address_and_a_code_and_puts_it_in_join_links(serve):
    server = serve(CONFIG, "--lan", "--host", "127.0.0.1")
    wait_until(lambda: "█" in server.log, "the QR code")
    assert f"can join at {server.url}" in server.log
    assert json.loads(server.get("/join/main")[1])["url"] == f"{server.url}/table/main"


def test_the_open_file_limit_is_raised(serve):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (512, hard))
    try:
        server = serve()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)[0] == min(hard, 2**20)


def test_the_version_is_the_package_s():
    assert baccarat("--version").stdout == f"baccarat {version('baccarat-table')}\n"
