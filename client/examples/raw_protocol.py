"""Plays one hand with no SDK: only `websockets` and `msgpack`. Start here for another language.

python raw_protocol.py ws://127.0.0.1:8765/ws
"""

import sys
from typing import Any

import msgpack  # type: ignore[import-untyped]
from websockets.sync.client import connect
from websockets.typing import Subprotocol


def main(url: str) -> None:
    with connect(url, subprotocols=[Subprotocol("baccarat.v1.msgpack")]) as socket:

        def send(kind: str, **fields: object) -> None:
            socket.send(msgpack.packb({"type": kind, **fields}))

        def bet_and_deal(round: int) -> None:
            send("bet", table="main", round=round, rev=1, stakes={"player": 500})
            send("ready", table="main", round=round)

        # Requests take effect in the order sent, so there is no need to wait for `welcome`.
        send("login", name="Raw", bot=True)
        send("join", table="main")
        for frame in socket:
            message: dict[str, Any] = msgpack.unpackb(frame)
            match message:
                case {"type": "snapshot", "phase": "betting"} | {"type": "betting_open"}:
                    bet_and_deal(message["round"])
                case {"type": "card", "side": side, "card": card, "total": total}:
                    print(f"{card} to {side}: {total}")
                case {"type": "settled", "returned": returned, "balance": balance}:
                    print(f"{returned} cents came back, which makes {balance}")
                    # After a mere close, the table would keep this seat for 10 s.
                    send("leave", table="main", id=1)
                case {"type": "ok", "id": 1}:
                    return
                case {"type": "error", "code": code} if code != "betting_closed":
                    sys.exit(message["message"])


if __name__ == "__main__":
    main(sys.argv[1])
