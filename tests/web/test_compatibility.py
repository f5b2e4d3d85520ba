"""The check for what old browsers lack, and what a browser that is too old is told."""

import pytest
from playwright.async_api import expect

from tests.web.compatibility import findings

SAMPLES = {
    "methods.js": (
        "a.at(-1); a.findLast(b); a.showModal();",
        [".at()", ".findLast()", ".showModal()"],
    ),
    "statics.js": (
        "Object.hasOwn(a, b); crypto.randomUUID();",
        ["Object.hasOwn", "crypto.randomUUID"],
    ),
    "globals.js": (
        "structuredClone(new BroadcastChannel());",
        ["BroadcastChannel", "structuredClone"],
    ),
    "old.js": ("class B { #c = 1; #d() { return a?.b ?? a.flatMap(a.at); } }", []),
    "intl.js": ("a.format(1); a.formatRange(1, 2); a.getWeekInfo();", [".getWeekInfo()"]),
    "nested.css": ("a { b { rotate: 1deg } }", ["rotate"]),
    "rules.css": ("@layer a { a:has(b) { color: red } }", [":has", "@layer"]),
    "list.css": ("a:hover, a:focus-visible { color: red }", [":focus-visible in a list"]),
    "values.css": (
        "a { height: 1dvh; rotate: 1deg; overflow: clip; color: color-mix(in hsl, var(--a), red) }",
        ["color-mix()", "overflow: clip", "rotate", "the unit dvh"],
    ),
    "unprefixed.css": ("a { user-select: none }", ["user-select"]),
    "old.css": ("a:is(b) { inset: 0; -webkit-user-select: none; user-select: none }", []),
}


def test_the_check_finds_each_kind_of_novelty(tmp_path):
    for name, (source, _) in SAMPLES.items():
        (tmp_path / name).write_text(source)
    assert findings(tmp_path) == {name: found for name, (_, found) in SAMPLES.items() if found}


@pytest.mark.asyncio(loop_scope="session")
async def test_an_older_browser_gets_a_plain_message_on_every_page(own_table, visit):
    ada = await visit("about:blank")
    await ada.page.add_init_script("Error = class extends Error { constructor(a) { super(a) } }")
    pages = [own_table.url(page) for page in ("table", "board", "history")]
    for url in (own_table.server.url, *pages, own_table.url("round", "/1")):
        await ada.page.goto(url, wait_until="commit")
        await expect(ada("[role=alert]")).to_contain_text("It needs Chromium 94, Safari 15")
        await expect(ada("p[lang]")).to_contain_text("此浏览器版本过旧")
        await ada.page.wait_for_function("() => document.readyState === 'complete'")
        await expect(ada(".page")).to_have_count(0)
