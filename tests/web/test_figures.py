"""Amounts, as the pages write them where room is short."""

from tests.web.modules import run_module


def test_only_amounts_of_six_figures_or_more_are_rounded():
    written = {
        0: "$0",
        975: "+$9.75",
        9_999_999: "+$99,999.99",
        10_000_000: "+$100K",
        -74_401_800: "−$744K",
        99_999_900: "+$1M",
        425_399_200: "+$4.25M",
    }
    write = "({ briefDollars, signed }, all) => all.map((cents) => signed(cents, briefDollars))"
    assert run_module("words/figures.js", write, list(written)) == list(written.values())
