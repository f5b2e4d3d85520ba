"""Stands between a browser and the real server, to delay, drop or alter what passes."""

import asyncio
import contextlib
import json

import aiohttp
from aiohttp import web

from tests.harness.programs import free_port


class Relay:
    """`alter` may change a server message in place. Clearing a gate holds that direction back."""

    def __init__(self, server):
        self.server = server
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.alter = self.alter_request = lambda message: None
        self.requests = []
        self.to_server = asyncio.Event()
        self.to_browser = asyncio.Event()
        self.to_server.set()
        self.to_browser.set()
        self._pumps = set()

    async def start(self):
        self._session = aiohttp.ClientSession()
        app = web.Application()
        app.add_routes([web.get("/ws", self._socket), web.get("/{path:.*}", self._page)])
        self._runner = web.AppRunner(app)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        return self

    async def stop(self):
        self.cut()
        await self._runner.cleanup()
        await self._session.close()

    def cut(self):
        """End every websocket, losing whatever was held back."""
        for pump in self._pumps:
            pump.cancel()

    async def _page(self, request):
        url, host = self.server.url + request.path_qs, {"Host": request.host}
        async with self._session.get(url, headers=host) as reply:
            kept = {"cache-control", "content-type", "content-security-policy"}
            headers = {name: text for name, text in reply.headers.items() if name.lower() in kept}
            return web.Response(status=reply.status, headers=headers, body=await reply.read())

    async def _socket(self, request):
        browser = web.WebSocketResponse(protocols=["baccarat.v1.json"])
        await browser.prepare(request)
        async with self._session.ws_connect(self.server.ws_url) as server:
            pumps = {
                asyncio.create_task(self._pump(browser, server, self.to_server, self._note)),
                asyncio.create_task(self._pump(server, browser, self.to_browser, self._alter)),
            }
            self._pumps |= pumps
            await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
            for pump in pumps:
                pump.cancel()
            self._pumps -= pumps
        await browser.close(code=server.close_code if server.close_code >= 4000 else 1000)
        return browser

    def _note(self, request):
        self.alter_request(request)
        self.requests.append(request)

    def _alter(self, message):
        self.alter(message)

    async def _pump(self, source, sink, gate, handle):
        with contextlib.suppress(ConnectionError):
            async for frame in source:
                message = json.loads(frame.data)
                await gate.wait()
                handle(message)
                await sink.send_json(message)
