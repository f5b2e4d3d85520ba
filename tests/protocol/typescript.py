"""The message types as TypeScript declarations, which the browser's code is checked against."""

import json

from msgspec import inspect

from baccarat_protocol.game.hand import Side, Winner
from baccarat_protocol.game.roads import RoadName
from baccarat_protocol.wire.events import Event, HistoryEvent
from baccarat_protocol.wire.notices import Notice
from baccarat_protocol.wire.replies import Phase
from baccarat_protocol.wire.requests import Stakes
from tests.protocol.asyncapi import MESSAGES, REPLY_TO, tag

ALIASES = {
    "Side": Side,
    "Winner": Winner,
    "Phase": Phase,
    "RoadName": RoadName,
    "Stakes": Stakes,
    "Event": Event,
    "HistoryEvent": HistoryEvent,
    "Notice": Notice,
}

# Names that only the pages need.
DERIVED = {
    "News": "Event | Notice | Snapshot | Odds",
    "Refusal": "Error",
    "Paytable": 'Snapshot["paytable"]',
    "Money": 'Pick<Ok, "balance" | "balance_version" | "purse">',
    "Person": 'Omit<Standing, "net">',
    "Commitment": 'Pick<Snapshot, Exclude<keyof Snapshot & keyof ShoeStarted, "type" | "cut">>',
    "Position": 'Money & Pick<PositionNotice | BetOk, "type" | "round" | "rev" | "stakes">',
    "SpotOdds": 'Odds["fresh"]',
}
RENAMED = {"Position": "PositionNotice", "SpotOdds": "OddsOfSpot"}

_PLAIN = {
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "unknown",
}


def text():
    structs = {}
    for message in inspect.multi_type_info(MESSAGES):
        _spell(message, structs)
    aliases = {name: _spell(inspect.type_info(kind), structs) for name, kind in ALIASES.items()}
    replies = [f"{tag(request)}: {reply.__name__}" for request, reply in REPLY_TO.items()]
    lines = [
        *(f"type {name} = {meaning};" for name, meaning in (aliases | DERIVED).items()),
        *(line for name in sorted(structs) for line in _interface(name, structs[name])),
        *_interface("Replies", replies),
    ]
    return (
        "// Written by `make wire` from the types in baccarat_protocol.wire. Do not edit.\n"
        "// biome-ignore-all format: generated\n"
        "declare namespace Wire {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"
    )


def _interface(name, members):
    return [f"interface {name} {{", *(f"  {member};" for member in members), "}"]


def _spell(kind, structs):
    """A type in TypeScript. The members of each struct that it names are added to `structs`."""
    match kind:
        case inspect.StructType():
            name = RENAMED.get(kind.cls.__name__, kind.cls.__name__)
            if name not in structs:
                structs[name] = list(_members(kind, structs))
            return name
        case inspect.UnionType():
            return " | ".join(_spell(each, structs) for each in kind.types)
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.VarTupleType() | inspect.ListType():
            item = _spell(kind.item_type, structs)
            return f"({item})[]" if " | " in item else f"{item}[]"
        case inspect.TupleType():
            return f"[{', '.join(_spell(each, structs) for each in kind.item_types)}]"
        case inspect.DictType():
            return f"Record<string, {_spell(kind.value_type, structs)}>"
    return _PLAIN[type(kind)]


def _members(struct, structs):
    if struct.tag:
        yield f"{struct.tag_field}: {json.dumps(struct.tag)}"
    for field in struct.fields:
        spelled = _spell(field.type, structs)
        if field.required or not struct.cls.__struct_config__.omit_defaults:
            yield f"{field.encode_name}: {spelled}"
        elif field.default is None:
            yield f"{field.encode_name}?: {spelled.removesuffix(' | null')}"
        else:
            yield f"{field.encode_name}?: {spelled}"
