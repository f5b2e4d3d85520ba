"""Faults that strike while a shoe is being cut."""

import hashlib

from baccarat_client.sdk import Client, CutNotUsed
from baccarat_protocol.wire.events import CutWanted, ShoeEnded, ShoeStarted
from tests.faults.books import PREFIX
from tests.faults.casino import eventually
from tests.faults.mishaps import step_with, strike

TABLE = "six"
# The house seed is stored, the cut is stored, and the shoe is started from both.
MOMENTS = {
    "ask": step_with("cut_wanted", TABLE),
    "cut": ("cut_place",),
    "start": step_with("shoe_started", TABLE),
}


async def interrupt_cut(casino, moment, after_it_ran, victim="server"):
    """Kill a server or Redis. Each house seed that the cutter saw must still be the one dealt."""
    heard = []
    async with Client(casino.random.choice(casino.servers).url, name="Cutter") as client:
        client.listen(heard.append)
        table = await client.join(TABLE)
        await eventually(lambda: table.view.cut, "a first cut")
        trap = casino.proxy.trap(*MOMENTS[moment], after_it_ran=after_it_ran)
        await trap.sprung()
        struck = casino.stored(TABLE, "cut_shoe")
        await strike(casino, trap, victim)
        await eventually(lambda: table.view.cut and table.view.shoe > struck + 1, "a later cut")
        assert table.proof_error is None
        history = [event async for event in client.history(TABLE, round=_first_round(heard))]
    _check(heard, history, must_be_cut=struck if after_it_ran and moment != "ask" else None)
    await eventually(lambda: not casino.store.exists(f"{PREFIX}cutters:{TABLE}"), "an empty queue")
    await casino.plays_on()
    await eventually(lambda: not casino.store.info()["aof_rewrite_in_progress"], "the rewrite")


def _first_round(heard):
    return next(each.round for each in heard if hasattr(each, "round"))


def _check(heard, history, must_be_cut):
    cuts = {each.shoe: each.cut for each in history if isinstance(each, ShoeStarted)}
    ends = {each.shoe: each for each in history if isinstance(each, ShoeEnded)}
    assert must_be_cut is None or cuts[must_be_cut], "a cut that was stored was not used"
    for wanted in (each for each in heard if isinstance(each, CutWanted) and each.shoe in ends):
        ended = ends[wanted.shoe]
        house_seed = bytes.fromhex(ended.house_seed or ended.seed)
        assert hashlib.sha256(house_seed).hexdigest() == wanted.seed_hash, "a new house seed"
    for warning in (each for each in heard if isinstance(each, CutNotUsed)):
        assert warning.fate == "unseen" or (warning.fate, cuts[warning.shoe]) == ("uncut", None)
