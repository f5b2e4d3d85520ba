"""The message types as an AsyncAPI document."""

import inspect
import json
from importlib.metadata import version
from pathlib import Path
from typing import get_args

import msgspec

from baccarat_protocol.wire import replies, requests
from baccarat_protocol.wire.codecs import ServerMessage
from baccarat_protocol.wire.errors import ErrorCode
from baccarat_protocol.wire.events import Event
from baccarat_protocol.wire.notices import Notice

PATH = Path(__file__).parents[2] / "docs" / "asyncapi.json"

REPLY_TO = {
    requests.Login: replies.Welcome,
    requests.Rename: replies.Ok,
    requests.LinkDevice: replies.DeviceLink,
    requests.Join: replies.Snapshot,
    requests.Leave: replies.Ok,
    requests.Bet: replies.BetOk,
    requests.Ready: replies.Ok,
    requests.Cut: replies.Ok,
    requests.TurnCard: replies.Ok,
    requests.Peel: replies.Ok,
    requests.React: replies.Ok,
    requests.Say: replies.Ok,
    requests.Rebuy: replies.Ok,
    requests.GetTime: replies.Time,
    requests.GetLobby: replies.Lobby,
    requests.WatchLobby: replies.Ok,
    requests.GetHistory: replies.History,
    requests.GetShoes: replies.Shoes,
    requests.GetRound: replies.RoundRecord,
    requests.GetOdds: replies.Odds,
    requests.GetResults: replies.Results,
    requests.GetStandings: replies.Standings,
    requests.GetTableOptions: replies.TableOptions,
    requests.CreateTable: replies.TableCreated,
    requests.UpdateTable: replies.Ok,
    requests.StartContest: replies.Ok,
    requests.EndContest: replies.Ok,
    requests.AddEntrant: replies.Ok,
    requests.GetContest: replies.ContestResult,
    requests.Grant: replies.Ok,
    requests.Ban: replies.Ok,
    requests.Knock: replies.Ok,
    requests.Admit: replies.Ok,
    requests.NewGame: replies.Ok,
    requests.OpenBetting: replies.Ok,
    requests.CloseBetting: replies.Ok,
    requests.EnterCard: replies.Ok,
    requests.ConfirmHand: replies.Ok,
    requests.VoidHand: replies.Ok,
    requests.NewShoe: replies.Ok,
    requests.GetTable: replies.TableDetails,
    requests.GetMyTables: replies.MyTables,
    requests.CreateTvCode: replies.TvCode,
    requests.OpenTv: replies.TvPass,
    requests.GetInvite: replies.Invite,
}
REQUESTS = get_args(requests.Request)
MESSAGES = REQUESTS + get_args(ServerMessage)

_CHANNEL = {"$ref": "#/channels/socket"}
_DESCRIPTION = (
    "The websocket as a client sees it. One frame holds one message. The subprotocol "
    "baccarat.v1.json sends these payloads in text frames, and baccarat.v1.msgpack sends the same "
    "maps in binary frames. Money is integer cents, and time is Unix milliseconds. Clients ignore "
    "types and fields that they do not know. protocol.md has the rules of order and recovery."
)


def tag(kind):
    return kind.__struct_config__.tag


def document():
    payloads, schemas = msgspec.json.schema_components(
        MESSAGES, ref_template="#/components/schemas/{name}"
    )
    schemas["Error"]["properties"]["code"]["examples"] = list(get_args(ErrorCode))
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Baccarat table",
            "version": version("baccarat-table"),
            "description": _DESCRIPTION,
            "license": {"name": "MIT"},
        },
        "defaultContentType": "application/json",
        "servers": {"local": {"host": "127.0.0.1:8765", "protocol": "ws"}},
        "channels": {
            "socket": {
                "address": "/ws",
                "messages": {
                    tag(kind): {"$ref": f"#/components/messages/{tag(kind)}"} for kind in MESSAGES
                },
            }
        },
        "operations": {
            **{
                tag(kind): _operation("send", [kind])
                | {"reply": {"channel": _CHANNEL, "messages": _refs(REPLY_TO[kind], replies.Error)}}
                for kind in REQUESTS
            },
            "follow_table": _operation("receive", [replies.Snapshot, *get_args(Event)]),
            "hear_notices": _operation("receive", get_args(Notice)),
        },
        "components": {
            "messages": {
                tag(kind): _message(kind, payload)
                for kind, payload in zip(MESSAGES, payloads, strict=True)
            },
            "schemas": _in_asyncapi_dialect(schemas),
        },
    }


def text():
    return json.dumps(document(), indent=2) + "\n"


def _operation(action, kinds):
    return {"action": action, "channel": _CHANNEL, "messages": _refs(*kinds)}


def _refs(*kinds):
    return [{"$ref": f"#/channels/socket/messages/{tag(kind)}"} for kind in kinds]


def _message(kind, payload):
    summary = inspect.getdoc(kind).splitlines()[0]
    message = {"name": tag(kind), "summary": summary, "payload": payload}
    if "id" in kind.__struct_fields__:
        message["correlationId"] = {"location": "$message.payload#/id"}
    return message


def _in_asyncapi_dialect(schema):
    """msgspec writes OpenAPI's discriminator, an object. AsyncAPI's is the field's name alone."""
    if isinstance(schema, list):
        return [_in_asyncapi_dialect(item) for item in schema]
    if not isinstance(schema, dict):
        return inspect.cleandoc(schema) if isinstance(schema, str) else schema
    return {
        key: value["propertyName"] if key == "discriminator" else _in_asyncapi_dialect(value)
        for key, value in schema.items()
    }
