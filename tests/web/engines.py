"""Debian's Firefox and WebKit, which Playwright cannot drive, by their WebDriver protocols."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from websockets.sync.client import connect

from tests.harness.programs import free_port, wait_until


@dataclass
class Engine:
    goto: Callable
    evaluate: Callable
    perform: Callable

    def text(self, selector):
        """The text of every match."""
        matches = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return json.loads(self.evaluate(f"JSON.stringify({matches}.map((one) => one.textContent))"))

    def sees(self, selector, text=""):
        wait_until(
            lambda: any(text in one for one in self.text(selector)), f"{text!r} in {selector}", 30
        )

    def click(self, selector):
        self.sees(selector)
        x, y = json.loads(
            self.evaluate(f"""((target) => {{
              target.scrollIntoView({{ block: "nearest" }});
              const {{ x, y, width, height }} = target.getBoundingClientRect();
              return JSON.stringify([x + width / 2, y + height / 2].map(Math.round));
            }})(document.querySelector({json.dumps(selector)}))""")
        )
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform([{"type": "pointer", "id": "mouse", "actions": steps}])

    def type(self, text):
        keys = text.replace("\n", "\ue007")
        steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.perform([{"type": "key", "id": "keyboard", "actions": steps}])


@contextlib.contextmanager
def _listening(command, port, folder):
    def accepts():
        assert process.poll() is None, (folder / "browser.log").read_text()
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with (folder / "browser.log").open("w") as log:
        home = {**os.environ, "HOME": str(folder)}
        process = subprocess.Popen(command, stdout=log, stderr=log, env=home, process_group=0)
    try:
        wait_until(accepts, f"{command[0]} to listen")
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextlib.contextmanager
def firefox(folder):
    port, ids = free_port(), count(1)
    command = ["firefox-esr", "--headless", "--profile", folder, f"--remote-debugging-port={port}"]
    with (
        _listening(command, port, folder),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as line,
    ):

        def call(method, **params):
            line.send(json.dumps({"id": next(ids), "method": method, "params": params}))
            reply = json.loads(line.recv(60))
            assert reply["type"] == "success", reply
            return reply["result"]

        call("session.new", capabilities={})
        tab = {"context": call("browsingContext.create", type="tab")["context"]}
        yield Engine(
            lambda url: call("browsingContext.navigate", url=url, wait="complete", **tab),
            lambda code: call("script.evaluate", expression=code, target=tab, awaitPromise=True)[
                "result"
            ]["value"],
            lambda actions: call("input.performActions", actions=actions, **tab),
        )


@contextlib.contextmanager
def webkit(folder):
    port = free_port()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def call(path, **body):
        request = urllib.request.Request(
            f"http://127.0.0.1:{port}{path}", json.dumps(body).encode()
        )
        with opener.open(request, timeout=60) as reply:
            return json.load(reply)["value"]

    with _listening(["xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"], port, folder):
        session = "/session/" + call("/session", capabilities={})["sessionId"]
        yield Engine(
            lambda url: call(f"{session}/url", url=url),
            lambda code: call(f"{session}/execute/sync", script=f"return {code}", args=[]),
            lambda actions: call(f"{session}/actions", actions=actions),
        )
