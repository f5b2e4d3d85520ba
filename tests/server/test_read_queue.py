"""Whose read goes next, on a clock of the test's own."""

from collections import Counter, deque

import pytest

from baccarat_protocol.wire.codecs import JSON
from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.requests import GetHistory, GetLobby
from baccarat_server.config import Limits
from baccarat_server.gateway import read_queue
from baccarat_server.gateway.connection import Connection
from baccarat_server.gateway.read_queue import Reading, ReadQueue
from tests.server.test_websocket import Wire

HEAVY, LIGHT = 500, 20
COST_PER_SECOND = 50_000


class Scene:
    """`started` has the reads under way, and time passes by what each one costs."""

    limits = Limits()

    def __init__(self):
        self.now, self.started, self.answered = 0, deque(), []
        self.queue = ReadQueue(self.started.append, lambda: self.now)

    def reader(self, reads=0, cost=HEAVY):
        connection = Connection(Wire(), JSON, False, "loopback", self)
        for _ in range(reads):
            self.ask(connection, cost)
        return connection

    def ask(self, connection, cost, request=None):
        async def answer():
            self.now += cost / COST_PER_SECOND
            self.answered.append((connection, cost))

        self.queue.add(connection, Reading(request or GetHistory("main"), lambda: cost, answer))

    async def run(self, reads):
        for _ in range(reads):
            await self.started.popleft()

    async def seconds_for(self, connection, cost, request=None):
        asked_at, self.answered = self.now, []
        self.ask(connection, cost, request)
        while (connection, cost) not in self.answered[-1:]:
            await self.run(1)
        return self.now - asked_at


@pytest.fixture
def scene():
    scene = Scene()
    yield scene
    for job in scene.started:
        job.close()


async def test_a_light_reader_passes_a_flood_from_its_first_moment(scene):
    for _ in range(450):
        scene.reader(reads=8)
    light = scene.reader()
    for _ in range(10):
        assert await scene.seconds_for(light, LIGHT) < 0.05
        await scene.run(50)


async def test_one_large_page_passes_those_who_ask_for_them_all_the_time(scene):
    for _ in range(450):
        scene.reader(reads=8)
    await scene.run(500)
    assert await scene.seconds_for(scene.reader(), HEAVY) < 0.05


async def test_a_crowd_that_asks_for_one_kind_does_not_hold_up_another(scene):
    regular = scene.reader()
    for _ in range(5):
        await scene.seconds_for(regular, HEAVY, GetLobby())
    for _ in range(1000):
        scene.reader(reads=1, cost=250)
    assert await scene.seconds_for(regular, HEAVY, GetLobby()) < 0.05


async def test_connections_get_equal_shares_of_cost_and_not_of_requests(scene):
    heavy = [scene.reader(reads=100) for _ in range(10)]
    light = [scene.reader(reads=1000, cost=100) for _ in range(10)]
    await scene.run(3000)
    spent = Counter()
    for connection, cost in scene.answered:
        spent[connection] += cost
    assert spent.keys() == {*heavy, *light}
    assert max(spent.values()) < 1.25 * min(spent.values())


async def test_a_heavy_read_is_not_passed_for_ever(scene):
    for _ in range(10):
        scene.reader(reads=1, cost=100)
    heavy = scene.reader(reads=1)
    while (heavy, HEAVY) not in scene.answered[-1:]:
        scene.reader(reads=1, cost=250)
        await scene.run(1)
        assert scene.now < 2 * read_queue.HALF_LIFE_SECONDS


async def test_little_is_under_way_at_once_and_one_read_for_each_connection(scene):
    scene.reader(reads=5, cost=LIGHT)
    assert len(scene.started) == 1
    for _ in range(100):
        scene.reader(reads=1, cost=LIGHT)
    assert len(scene.started) == read_queue.COST_AT_ONCE / LIGHT


async def test_the_queue_is_bounded_and_has_room_for_those_who_ask_little(scene):
    crowd = read_queue.CROWDED // read_queue.MOST_PER_CONNECTION
    greedy = [scene.reader(reads=read_queue.MOST_PER_CONNECTION)]
    with pytest.raises(Refused, match="too many reads"):
        scene.ask(greedy[0], LIGHT)
    greedy += [scene.reader(reads=read_queue.MOST_PER_CONNECTION) for _ in range(crowd - 1)]
    modest = scene.reader(reads=read_queue.MOST_WHEN_CROWDED)
    with pytest.raises(Refused, match="too many reads"):
        scene.ask(modest, LIGHT)

    for connection in greedy:
        connection.evict("silent")
    await scene.run(1 + read_queue.MOST_WHEN_CROWDED)
    assert not scene.started
    scene.reader(reads=read_queue.MOST_PER_CONNECTION)
