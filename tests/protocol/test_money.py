"""Amounts as people type them."""

from baccarat_protocol.game.money import parse_dollars


def test_an_amount_is_read_exactly_or_not_at_all():
    amounts = {"500": 50_000, " $1,000 ": 100_000, "1_000.5": 100_050, "0.07": 7, "0": 0}
    assert {text: parse_dollars(text) for text in amounts} == amounts
    for text in ("", "-5", "1,00", "0,500", "1.234", "1e3", ".5", "9" * 16):
        assert parse_dollars(text) is None
