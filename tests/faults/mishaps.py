"""The faults. Each strikes a Casino, waits until play goes on, and puts things back."""

import asyncio
import resource
import signal
import time

import msgpack
import psutil

from tests.faults.books import PREFIX
from tests.faults.casino import eventually
from tests.faults.crowding import crowded
from tests.faults.pipes import full_pipe, start_with_output_to


def step_with(kind, table="main"):
    def matches(arguments):
        events = msgpack.unpackb(arguments["events"].encode(errors="surrogateescape"))
        return any((event["type"], event["table"]) == (kind, table) for event in events)

    return "round_step", matches


def _at_main(arguments):
    return arguments["table"] == "main"


# Every call that a coordinator makes in a round, in order.
STEPS = {
    "open": step_with("betting_open"),
    "close": step_with("betting_closed"),
    "card": step_with("card"),
    "result": step_with("result"),
    "read_positions": ("settlement_read", _at_main),
    "pay": ("settlement_pay", _at_main),
    "shuffle": step_with("shoe_started", "six"),
}
CALLS = {**STEPS, "bets": ("bets_place",), "lease": ("lease_renew",), "feed": ("XREAD",)}


async def catch(casino, call, after_it_ran):
    """Stall a server at this call, and return the trap and the server."""
    trap = casino.proxy.trap(*CALLS[call], after_it_ran=after_it_ran)
    await trap.sprung()
    return trap, casino.servers[trap.caller]


async def strike(casino, trap, victim):
    """Once the trap springs, lose its "call", or kill "redis" or its "server" and restart that."""
    await trap.sprung()
    if victim == "redis":
        casino.redis.kill()
        trap.cut()
        await asyncio.to_thread(casino.redis.start)
    elif victim == "server":
        server = casino.servers[trap.caller]
        server.process.kill()
        trap.cut()
        await casino.restart(server)
    else:
        trap.cut()


async def _takeover(casino, step):
    """The seconds until a punter hears of a step that the stricken leader did not take."""
    started = time.monotonic()
    # A step that was already on its way does not count.
    await asyncio.sleep(0.005)
    # The two tables may have different leaders.
    table = "six" if step == "shuffle" else "main"
    seq, main_seq = casino.stored(table, "seq"), casino.stored("main", "seq")
    await casino.until(
        lambda: casino.stored(table, "seq") > seq and casino.latest("main") > main_seq, "a takeover"
    )
    return time.monotonic() - started


async def kill_coordinator(casino, step, after_it_ran):
    trap, victim = await catch(casino, step, after_it_ran)
    victim.process.kill()
    trap.cut()
    seconds, _ = await asyncio.gather(_takeover(casino, step), casino.restart(victim))
    await casino.plays_on()
    return seconds


async def freeze_coordinator(casino, step, after_it_ran):
    """The held call reaches Redis, or its reply reaches the sleeper, only after the takeover."""
    trap, victim = await catch(casino, step, after_it_ran)
    with casino.frozen(victim.process):
        seconds = await _takeover(casino, step)
        reply = await trap.release()
    if not after_it_ran and step != "read_positions":
        assert reply is None or "FENCED" in str(reply), f"a deposed leader's {step} was taken"
    await casino.plays_on()
    return seconds


async def hand_over(casino, how="SIGTERM"):
    victim = casino.leader
    victim.process.send_signal(signal.Signals[how])
    started = time.monotonic()
    await casino.until(lambda: casino.leader is not victim, "a handover")
    seconds = time.monotonic() - started
    assert await asyncio.to_thread(victim.process.wait) == 0, victim.log
    await casino.restart(victim)
    await casino.plays_on()
    return seconds


async def kill_gateway(casino, after_it_ran):
    """With a batch of bets on its way to Redis, or stored and not yet acknowledged."""
    trap, victim = await catch(casino, "bets", after_it_ran)
    victim.process.kill()
    await trap.release()
    await casino.restart(victim)
    await casino.plays_on()


async def freeze_gateway(casino, after_it_ran):
    """Until its lease is gone. It wakes holding bets on a round that is long over."""
    trap, victim = await catch(casino, "bets", after_it_ran)
    with casino.frozen(victim.process):
        await asyncio.sleep(2.5)
        await trap.release()
    await casino.plays_on()


async def lose_call(casino, call, after_it_ran):
    trap, _ = await catch(casino, call, after_it_ran)
    trap.cut()
    await casino.plays_on()


async def delay_call(casino, call, after_it_ran):
    """Until the server has given up on the connection, and fenced it from a new one."""
    trap, _ = await catch(casino, call, after_it_ran)
    fence = casino.proxy.trap(
        "lane_fence", lambda a: a["lane"] == trap.lane.decode(), after_it_ran=True
    )
    await fence.sprung()
    await fence.release()
    reply = await trap.release()
    assert after_it_ran or "FENCED" in str(reply), f"a delayed {call} ran after its repeat"
    await casino.plays_on()


async def flush_scripts(casino):
    casino.store.script_flush()
    await casino.plays_on()


async def _log_replaced(redis):
    """A second crash before then is outside the promises: see docs/guarantees.md."""
    await eventually(lambda: not redis.client.info()["aof_rewrite_in_progress"], "the rewrite")


async def kill_redis(casino, call):
    trap, _ = await catch(casino, call, after_it_ran=True)
    casino.redis.kill()
    trap.cut()
    await asyncio.to_thread(casino.redis.start)
    await casino.plays_on()
    await _log_replaced(casino.redis)


async def freeze_redis(casino, seconds):
    with casino.frozen(casino.redis.process):
        await asyncio.sleep(seconds)
    await casino.plays_on()


async def fill_memory(casino):
    refused = casino.refusals("unavailable")
    casino.store.config_set("maxmemory", 1)
    await casino.until(lambda: casino.refusals("unavailable") > refused, "a refusal")
    casino.store.config_set("maxmemory", 0)
    await casino.plays_on()


def limit_files(pid, size):
    """Like a full disk, fail any write that would take a file of this process past `size`."""
    psutil.Process(pid).rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def size_of_log(redis_folder):
    return max(path.stat().st_size for path in redis_folder.glob("appendonlydir/*.incr.aof"))


async def fill_disk(casino):
    """The append that meets the limit is cut short at an arbitrary byte, and Redis dies of it."""
    redis = casino.redis
    limit_files(redis.process.pid, size_of_log(redis.folder) + casino.random.randrange(20_000))
    await eventually(lambda: redis.process.poll() is not None, "Redis to run out of disk")
    assert redis.process.returncode in (1, -signal.SIGXFSZ)
    await asyncio.to_thread(redis.start)
    await casino.plays_on()
    await _log_replaced(redis)


async def use_up_files(casino):
    """The leader gets more visitors than it has files, and must then connect to Redis afresh."""
    victim = casino.leader
    async with crowded(victim, [psutil.Process(victim.process.pid)]):
        casino.store.client_kill_filter(_type="normal")
        await casino.plays_on()
    assert victim.process.poll() is None, victim.log


async def restart_redis(casino):
    """Cleanly, as for an upgrade of the machine."""
    casino.redis.process.terminate()
    assert await asyncio.to_thread(casino.redis.process.wait) == 0
    await asyncio.to_thread(casino.redis.start)
    await casino.plays_on()
    await _log_replaced(casino.redis)


async def strip_default_user(casino):
    """Redis 7.0 would then drop writes at its next restart, so the servers must make none."""
    casino.store.execute_command("ACL", "SETUSER", "default", "-@all")
    for server in casino.servers:
        await eventually(lambda server=server: server.get("/readyz")[0] == 503, "a refusal")
    casino.store.execute_command("ACL", "SETUSER", "default", "+@all")
    await casino.plays_on()


async def block_log(casino):
    """The other servers stop, so the one whose log nobody reads must lead and serve."""
    victim, pipe = casino.leader, casino.folder / "pipe"
    assert await asyncio.to_thread(victim.stop) == 0, victim.log
    with full_pipe(pipe):
        await asyncio.to_thread(start_with_output_to, victim, pipe)
        others = [server for server in casino.servers if server is not victim]
        for server in others:
            assert await asyncio.to_thread(server.stop) == 0, server.log
        await casino.plays_on()
        await asyncio.gather(*map(casino.restart, others))
        assert await asyncio.to_thread(victim.stop) == 0
    await casino.restart(victim)
    await casino.plays_on()


async def step_clock(casino, seconds):
    casino.clock.step(seconds)
    await casino.plays_on()


async def damage_view(casino):
    """The leader dies in mid-round, and its successor finds a view that cannot be read."""
    trap, victim = await catch(casino, "card", after_it_ran=True)
    victim.process.kill()
    trap.cut()
    casino.store.hset(f"{PREFIX}table:main", "view", casino.random.randbytes(40))
    await casino.restart(victim)
    await casino.plays_on()
