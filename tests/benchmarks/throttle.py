"""A TCP relay on loopback that behaves as a slow line, and counts what crosses it."""

import asyncio
import contextlib
import re
from time import monotonic

_SEGMENT_BYTES = 1448
_HEADER_BYTES = 52
_REQUEST = re.compile(rb"GET /\S* HTTP/1\.1\r\n")


class Throttle:
    """All connections share the line, and each new one first pays a round trip.

    It has no loss, no slow start and no TLS.
    """

    def __init__(self, port, round_trip_seconds, bits_per_second):
        self._port = port
        self._round_trip = round_trip_seconds
        self._bits_per_second = bits_per_second
        self._free_at = {"up": 0, "down": 0}
        self._relays = set()
        self.connections = self.requests = self.bytes_down = 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        await self.reset()

    async def reset(self):
        """End every connection, and count from nothing."""
        for relay in self._relays:
            relay.cancel()
        await asyncio.gather(*self._relays, return_exceptions=True)
        self.connections = self.requests = self.bytes_down = 0

    def _accept(self, reader, writer):
        self.connections += 1
        relay = asyncio.create_task(self._relay(reader, writer))
        self._relays.add(relay)
        relay.add_done_callback(self._relays.discard)

    async def _relay(self, from_client, to_client):
        with contextlib.closing(to_client):
            await asyncio.sleep(self._round_trip)
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            ways = {"up": (from_client, to_server), "down": (from_server, to_client)}
            try:
                async with asyncio.TaskGroup() as tasks:
                    for way, (reader, writer) in ways.items():
                        in_flight = asyncio.Queue()
                        tasks.create_task(self._send(way, reader, in_flight))
                        tasks.create_task(self._deliver(in_flight, writer))
            except* OSError:
                pass  # One end has reset the connection, and closing tells the other.
            finally:
                to_server.close()

    async def _send(self, way, reader, in_flight):
        """An empty segment is the end of the stream."""
        while True:
            segment = await reader.read(_SEGMENT_BYTES)
            if way == "up":
                self.requests += bool(_REQUEST.match(segment))
            else:
                self.bytes_down += len(segment)
            seconds = 8 * (len(segment) + _HEADER_BYTES) / self._bits_per_second
            starts = max(monotonic(), self._free_at[way])
            self._free_at[way] = starts + seconds
            in_flight.put_nowait((starts + seconds + self._round_trip / 2, segment))
            if not segment:
                return
            # Keeping just one segment ahead lets connections take turns, and the line stay full.
            await asyncio.sleep(starts - monotonic())

    @staticmethod
    async def _deliver(in_flight, writer):
        while True:
            due, segment = await in_flight.get()
            await asyncio.sleep(due - monotonic())
            if not segment:
                return writer.write_eof()
            writer.write(segment)
            await writer.drain()
