"""A broker acknowledges even a publish that its ACL discards, so we listen for our own."""

import asyncio
from collections.abc import AsyncIterator

from baccarat_server.mqtt.topics import Message
from baccarat_server.tasks import at_most


class Echo:
    """One retained topic at a time is the sample, until a message on it comes back."""

    def __init__(self) -> None:
        self._sample: Message | None = None
        self._sent = asyncio.Event()
        self._heard = asyncio.Event()

    def expect(self, message: Message) -> None:
        if self._sample is None or self._sample.topic == message.topic:
            self._sample = message
            self._sent.set()

    def hear(self, topic: str) -> None:
        if self._sample and self._sample.topic == topic:
            self._heard.set()

    async def misses(self, seconds: float) -> AsyncIterator[Message]:
        """Wait for a sample. Until it comes back, give its topic's latest message this often."""
        await self._sent.wait()
        while True:
            await at_most(seconds, self._heard.wait())
            if self._heard.is_set():
                break
            assert self._sample
            yield self._sample
        self._sample = None
        self._sent.clear()
        self._heard.clear()
