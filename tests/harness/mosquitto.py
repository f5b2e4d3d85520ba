"""A real MQTT broker of a test's own, on loopback, and a subscriber that records what it hears."""

import contextlib
import getpass
import json
import socket
import subprocess
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import paho.mqtt.client as paho

from tests.harness.programs import free_port, program, wait_until


def password_tool():
    """mosquitto_passwd, which comes with the broker."""
    beside = Path(program("mosquitto")).parents[1] / "bin" / "mosquitto_passwd"
    return str(beside) if beside.exists() else program("mosquitto_passwd", "mosquitto")


class Heard(NamedTuple):
    topic: str
    payload: bytes
    retained: bool
    qos: int


class Subscriber:
    """`heard` has every message in order. It does not reconnect."""

    def __init__(self, port, topic="#", login=None, tls=None):
        self.heard = []
        answers = []
        self.client = paho.Client(paho.CallbackAPIVersion.VERSION2, reconnect_on_failure=False)
        self.client.on_message = lambda _, __, message: self.heard.append(
            Heard(message.topic, message.payload, message.retain, message.qos)
        )
        self.client.on_connect = lambda _, __, ___, reason, ____: answers.append(reason)
        self.client.on_subscribe = lambda *_: answers.append("subscribed")
        if login:
            self.client.username_pw_set(*login)
        if tls:
            self.client.tls_set_context(tls)
        self.client.connect("127.0.0.1", port)
        self.client.loop_start()
        if wait_until(lambda: answers, "the broker to answer")[0].is_failure:
            self.close()
            raise PermissionError(str(answers[0]))
        self.client.subscribe(topic, qos=1)
        wait_until(lambda: "subscribed" in answers, "the subscription")

    def payloads(self, topic):
        return [message.payload for message in self.heard if message.topic == topic]

    def documents(self, topic):
        return [json.loads(payload) for payload in self.payloads(topic) if payload]

    def expect(self, topic, **fields):
        """Wait for the first JSON message on `topic` that has these fields."""
        return wait_until(
            lambda: [each for each in self.documents(topic) if fields.items() <= each.items()],
            f"{fields} on {topic}",
        )[0]

    def expect_latest(self, topic, payload):
        wait_until(lambda: self.payloads(topic)[-1:] == [payload], f"{payload} on {topic}")

    def close(self):
        self.client.disconnect()
        self.client.loop_stop()


class Mosquitto:
    """Use it in `with`, and `start` it. It can be killed and started again, and then is empty.

    `settings` are lines of its config, `login` is a name and a password that it then demands, and
    `tls` is the context with which its subscribers connect.
    """

    def __init__(self, folder, *settings, login=None, tls=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.port = free_port()
        self.login, self.tls = login, tls
        credentials = f"{login[0]}:{quote(login[1], safe='')}@" if login else ""
        self.url = f"mqtt{'s' * bool(tls)}://{credentials}127.0.0.1:{self.port}"
        self.process = None
        self._subscribers = []
        access = "allow_anonymous true"
        if login:
            subprocess.run([password_tool(), "-c", "-b", folder / "passwords", *login], check=True)
            access = f"password_file {folder / 'passwords'}"
        lines = [f"user {getpass.getuser()}", "max_queued_messages 100000", access]
        lines += [f"listener {self.port} 127.0.0.1", *settings, ""]
        (folder / "mosquitto.conf").write_text("\n".join(lines))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        return (self.folder / "mosquitto.log").read_text()

    def start(self):
        with (self.folder / "mosquitto.log").open("a") as log:
            command = [program("mosquitto"), "-c", self.folder / "mosquitto.conf"]
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        wait_until(self._listens, "mosquitto to start")
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
        while self._subscribers:
            self._subscribers.pop().close()

    def subscribe(self, topic="#"):
        self._subscribers.append(Subscriber(self.port, topic, self.login, self.tls))
        return self._subscribers[-1]

    def retained(self):
        """What a sign that connected now would be given, by topic."""
        sign = self.subscribe()
        sign.client.publish("end-of-retained", "end", qos=1)
        sign.expect_latest("end-of-retained", b"end")
        self._subscribers.pop().close()
        return {message.topic: message.payload for message in sign.heard if message.retained}

    def _listens(self):
        assert self.process.poll() is None, self.log
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
