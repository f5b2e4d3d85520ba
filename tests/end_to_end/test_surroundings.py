"""A server among what it cannot choose: its terminal, its log's reader, PATH, locale and disk."""

import contextlib
import os
import re
import resource
import signal
import subprocess
import sys

import hiredis
import psutil
import pytest
from websockets.exceptions import ConnectionClosedError

from baccarat_server.embedded.programs import find_program
from tests.faults.books import PREFIX
from tests.faults.casino import has_ended
from tests.faults.pipes import drain, full_pipe, start_with_output_to
from tests.harness.metrics import reads, workers_of
from tests.harness.programs import program, wait_until
from tests.harness.raw import play_a_hand
from tests.harness.redis_builds import redis_build
from tests.harness.server import BACCARAT, CONFIG, Server, baccarat


@pytest.fixture
def server(tmp_path):
    """Not started yet."""
    with contextlib.closing(Server(tmp_path / "server")) as server:
        yield server


def redis_of(server):
    return psutil.Process(int((server.data / "redis.pid").read_text()))


def put_first_on_path(monkeypatch, folder):
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


@contextlib.contextmanager
def sighup(handling):
    """What a program started in the block inherits, however the tests themselves were started."""
    before = signal.signal(signal.SIGHUP, handling)
    try:
        yield
    finally:
        signal.signal(signal.SIGHUP, before)


@pytest.mark.parametrize("workers", [1, 2])
async def test_a_terminal_that_closes_stops_the_server_cleanly(serve, raw, workers):
    with sighup(signal.SIG_DFL):
        server = serve(CONFIG, "--workers", workers)
    reads(server, processes=workers)
    ada, redis = await raw(server), redis_of(server)
    await ada.sit()
    os.killpg(server.process.pid, signal.SIGHUP)
    with pytest.raises(ConnectionClosedError, match="1012"):
        await ada.expect("nothing")
    assert server.process.wait(60) == 0
    assert has_ended(redis)


async def test_under_nohup_it_plays_on(serve, raw):
    with sighup(signal.SIG_IGN):
        server = serve(CONFIG, "--workers", 2)
    reads(server, processes=2)
    os.killpg(server.process.pid, signal.SIGHUP)
    await play_a_hand(await raw(server))
    reads(server, processes=2)
    assert "Worker" not in server.log


@pytest.mark.parametrize("command", [("serve", "--port", "0"), ("audit",)], ids=lambda c: c[0])
def test_a_long_start_says_why_and_a_hangup_then_leaves_no_redis(
    server, tmp_path, monkeypatch, command
):
    server.start().stop()
    [log] = server.data.glob("appendonlydir/*.incr.aof")
    with log.open("ab") as file:
        file.write(hiredis.pack_command(("SET", "filler", "")) * 200_000)
    slow = tmp_path / "redis-server"
    real = program("redis-server", "redis-server>=7")
    slow.write_text(f'#!/bin/sh\nexec {real} "$@" --key-load-delay 500\n')
    slow.chmod(0o755)
    put_first_on_path(monkeypatch, tmp_path)

    with sighup(signal.SIG_DFL):
        command = [BACCARAT, *command, *server.store_flags]
        server.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    with server.process as process:
        said, redis = process.stderr.readline(), redis_of(server)
        process.send_signal(signal.SIGHUP)
    assert re.search(rf"Redis is loading the data in {server.data}: \d+%", said)
    assert process.returncode == 130
    assert has_ended(redis)


def test_a_start_that_waits_for_an_outside_redis_says_so(start_redis):
    redis = start_redis(password="secret")
    redis.process.send_signal(signal.SIGSTOP)
    command = [BACCARAT, "serve", "--port", "0", "--redis", redis.url]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        said = process.stderr.readline()
        process.terminate()
    assert said.endswith(f"Still starting: opening the house in redis://127.0.0.1:{redis.port}\n")


async def test_a_log_that_nobody_reads_holds_up_neither_play_nor_the_stop(server, raw, tmp_path):
    server.arguments = ("--lan", "--host", "127.0.0.1")
    with full_pipe(tmp_path / "pipe"):
        start_with_output_to(server, tmp_path / "pipe")
        await play_a_hand(await raw(server))
        assert server.stop() == 0


def test_lines_are_dropped_and_counted_while_the_log_is_stuck(tmp_path):
    flood = """
import logging, os, sys
from baccarat_server.serving.logs import start_logging
start_logging("text")
for number in range(5000):
    logging.warning("line %d", number)
print("Standard output is apart")
sys.stdin.read()
"""
    with full_pipe(tmp_path / "pipe") as pipe, (tmp_path / "pipe").open("w") as log:
        ends = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
        with subprocess.Popen([sys.executable, "-c", flood], **ends) as process:
            assert process.stdout.readline() == b"Standard output is apart\n"
            parts = []
            wait_until(lambda: parts.append(drain(pipe)) or "Dropped" in parts[-1], "the count")
    kept = re.findall(r"line (\d+)", "".join(parts))
    assert kept == [str(number) for number in range(len(kept))]
    assert f"Dropped {5000 - len(kept)} lines" in parts[-1]


async def test_a_missing_locale_and_an_old_redis_on_path_do_not_stop_the_start(
    serve, raw, monkeypatch
):
    latest = redis_build("redis-latest")
    monkeypatch.setenv("PATH", str(redis_build("redis-6").parent))
    assert await find_program("redis-server", "redis-server>=7") == latest
    for variable in ("LANG", "LC_ALL"):
        monkeypatch.setenv(variable, "xx_XX.UTF-8")
    await play_a_hand(await raw(serve()))


async def test_a_fit_redis_later_on_path_is_used(monkeypatch, tmp_path):
    (tmp_path / "redis-server").write_text("not a program")
    (tmp_path / "redis-server").chmod(0o755)
    fit = redis_build("valkey")
    for folder in (fit.parent, redis_build("redis-6").parent, tmp_path):
        put_first_on_path(monkeypatch, folder)
    assert await find_program("redis-server", "redis-server>=7") == fit


def test_a_disk_with_no_room_is_named_as_the_cause(server):
    """A limit on the size of files stands in for the full disk."""
    no_room = (resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    cause = f"the disk that holds {server.data} takes no more: File too large"
    server.config.write_text("".join(f"[tables.t{number}]\n" for number in range(20)))
    server.start()
    for process in (psutil.Process(server.process.pid), redis_of(server)):
        process.rlimit(*no_room)
    wait_until(lambda: cause in server.log, "a running server to name it")
    server.close()

    flags = ("--port", 0, *server.store_flags)
    run = baccarat("serve", *flags, preexec_fn=lambda: resource.setrlimit(*no_room))
    assert run.returncode == 1
    assert cause in run.stderr


@pytest.mark.parametrize("workers", [1, 2])
async def test_data_from_a_later_release_stops_the_server_once(serve, start_redis, raw, workers):
    redis = start_redis()
    server = serve(CONFIG, "--workers", workers, redis=redis.url)
    reads(server, processes=workers)
    ada, children = await raw(server), workers_of(server)
    await ada.sit()
    redis.client.hset(f"{PREFIX}house", "format", 99)
    with pytest.raises(ConnectionClosedError, match="1012"):
        await ada.expect("nothing")
    assert server.process.wait(60) == 2
    assert "has format 99" in server.log.splitlines()[-1]
    assert "replacing" not in server.log
    assert all(map(has_ended, children))
