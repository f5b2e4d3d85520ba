"""What the broker is told of the people at a table: nothing."""

import json

from msgspec.structs import replace

from baccarat_protocol.wire.codecs import JSON
from baccarat_protocol.wire.events import Squeeze, SqueezeTurn
from baccarat_server.mqtt.topics import Topics
from tests.protocol.dealer import Dealer, view_after
from tests.protocol.real_vectors import RealDealer


def test_whoever_cuts_squeezes_deals_or_hosts_is_not_named():
    topics, turn = Topics("baccarat"), SqueezeTurn("banker", 0, "9H", "ada", "Ada", 0)
    squeezed = [*Dealer().shoes(1).ask().cut().events, Squeeze("main", 4, 1, (), (), 5, 0, turn)]
    for events in (squeezed[:1] + squeezed[-3:], RealDealer().events):
        for at, event in enumerate(events, 1):
            view = replace(view_after(events[:at]), owner="ada", dealer_id="mei")
            told, state = topics.event(event).payload, topics.state(view).payload
            assert b'"ada"' not in (told + state).lower()
            assert b'"mei"' not in (told + state).lower()
            assert json.loads(state)["rules"]["name"] == "standard"
            if not isinstance(event, Squeeze):
                assert type(JSON.decode_server_message(told)) is type(event)
