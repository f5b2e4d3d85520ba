"""A table sign that needs only MQTT: one line of text, printed again whenever it changes.

python table_sign.py mqtt://127.0.0.1:1883 main
python table_sign.py wss://sign:PASSWORD@baccarat.example.org/mqtt main
"""

import asyncio
import json
import ssl
import sys
from urllib.parse import unquote, urlsplit

import aiomqtt

PORTS = {"mqtt": 1883, "mqtts": 8883, "wss": 443}


def line(board: dict[str, bytes]) -> str:
    if board.get("status") != b"online" or not (board.get("state") and board.get("roads")):
        return "Closed"
    state, roads = json.loads(board["state"]), json.loads(board["roads"])
    beads = "".join(cell["mark"][0].upper() for cell in roads["bead"][-20:])
    label = " (scripted)" if state["scripted"] else ""
    label += " (cards entered by a person)" if state.get("real_cards") else ""
    return f"{state['table']}{label} | {state['phase']} | {beads or 'new shoe'}"


async def main(url: str, table: str) -> None:
    broker, shown = urlsplit(url), None
    while True:
        board: dict[str, bytes] = {}
        try:
            async with aiomqtt.Client(
                broker.hostname or "127.0.0.1",
                broker.port or PORTS[broker.scheme],
                username=broker.username and unquote(broker.username),
                password=broker.password and unquote(broker.password),
                tls_context=None if broker.scheme == "mqtt" else ssl.create_default_context(),
                transport="websockets" if broker.scheme == "wss" else "tcp",
                websocket_path=broker.path,
            ) as client:
                # All three are retained, so the whole board arrives at once.
                for topic in ("status", f"tables/{table}/state", f"tables/{table}/roads"):
                    await client.subscribe(f"baccarat/{topic}", qos=1)
                async for message in client.messages:
                    board[message.topic.value.rpartition("/")[2]] = message.payload
                    if line(board) != shown:
                        print(shown := line(board), flush=True)
        except aiomqtt.MqttError as error:
            print(shown := f"No broker: {error}", flush=True)
            await asyncio.sleep(2)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
