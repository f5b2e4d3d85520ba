"""How a page loads: what it does not wait for, and what it does when a file has gone."""

import asyncio
import re

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

MAIN_SCRIPT = re.compile(r'(?<=<script type="module" src=")[^"]+')


def main_script(own_table):
    return MAIN_SCRIPT.search(own_table.server.get(f"/table/{own_table.name}")[1])[0]


async def test_the_socket_and_the_words_do_not_wait_for_the_script(own_table, visit):
    ada = await visit("about:blank", locale="zh-CN")
    held, sockets, asked = asyncio.Queue(), [], []
    await ada.page.route(f"**{main_script(own_table)}", held.put)
    ada.page.on("websocket", lambda socket: sockets.append(socket))
    ada.page.on("request", lambda request: asked.append(request.url))
    async with ada.page.expect_websocket(), ada.page.expect_request("**/zh-*.js"):
        await ada.page.goto(own_table.url(), wait_until="commit")
    await ada.page.wait_for_function("() => earlySocket.readyState === WebSocket.OPEN")
    await (await held.get()).continue_()
    await ada.sit()
    assert len(sockets) == 1
    assert not [url for url in asked if "/en-" in url]


async def test_the_join_goes_behind_the_login_and_again_if_that_failed(own_table, visit, relay):
    line = await relay(own_table.server)
    ada = await (await visit(f"{line.url}/table/{own_table.name}")).sit()
    line.to_browser.clear()
    sent, joined = [], asyncio.Event()

    def spoil_the_first_login(request):
        if request["type"] == "login" and "login" not in sent:
            request["token"] = request["token"][::-1]
        sent.append(request["type"])
        if request["type"] == "join":
            joined.set()

    line.alter_request = spoil_the_first_login
    await ada.page.reload()
    await joined.wait()
    line.to_browser.set()
    await ada.has_balance("$1,000")
    await ada.bet("banker")
    await ada.has_stakes(banker=5)
    assert [kind for kind in sent if kind in ("login", "join")] == ["login", "join"] * 2


@pytest.mark.parametrize("button", ["Rules", "中"])
async def test_a_page_from_before_an_upgrade_reloads_when_a_file_has_gone(own_table, visit, button):
    ada = await (await visit(own_table.url())).sit()
    await ada.bet("banker")
    await ada.has_stakes(banker=5)
    await ada.page.evaluate("document.querySelector('script[src]').src = '/static/older.js'")
    await ada.page.route("**/static/*.js", lambda route: route.fulfill(status=404), times=1)
    async with ada.page.expect_event("load"):
        await ada(".top-bar button", has_text=button).click()
    await ada.has_stakes(banker=5)
    ada.forgive("404")


async def test_a_page_whose_script_was_missing_tries_again(own_table, visit):
    ada = await visit("about:blank")
    script = f"**{main_script(own_table)}"
    await ada.page.route(script, lambda route: route.fulfill(status=404), times=1)
    await ada.page.goto(own_table.url())
    await expect(ada(".spot").first).to_be_visible()
    ada.forgive("404")
