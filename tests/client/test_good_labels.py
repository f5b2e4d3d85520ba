"""The terminal's names for good roads, which no proof holds a server to."""

from baccarat_client.terminal.roads import good_labels
from baccarat_protocol.game.roads import Roads


def test_a_good_road_that_cannot_be_named_is_left_out():
    assert good_labels(Roads(good=("dragon", "from_a_newer_server", "sticky"))).plain == "Sticky"
