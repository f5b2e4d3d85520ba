"""Python's checker and the browser's, on the same vectors."""

import pytest

from baccarat_protocol.wire.codecs import MSGPACK
from tests.protocol.vectors import VECTORS, altered_streams, in_python
from tests.web.modules import run_module

IN_THE_BROWSERS_CHECKER = """({ ProofChecker }, streams) => streams.map((messages) => {
  const [checker, verdicts] = [new ProofChecker(), []];
  for (const message of messages) {
    try {
      message.type === "snapshot" ? checker.pin(message) : checker.check(message);
    } catch (error) {
      return [...verdicts, [error.fault ?? error.stack, null]];
    }
    verdicts.push([checker.vouches ? "verified" : "unproved", checker.handPin]);
  }
  return verdicts;
})"""

# Times, chips and the notice of the coming hand follow from no card. A snapshot draws its `roads`,
# not its result's `cells`.
NOT_VOUCHED_FOR = {
    *("table", "seq", "at", "opened_at", "closes_at", "chips", "last_hand", "betting_closed"),
    *(("betting_open", "hand"), ("snapshot", "hand")),
    ("snapshot", "result", "cells"),
}


def in_javascript(streams):
    return run_module("wire/checker.js", IN_THE_BROWSERS_CHECKER, streams)


def passes(verdicts):
    return verdicts[-1][0] in ("verified", "unproved")


@pytest.mark.parametrize(
    "check",
    [lambda streams: [in_python(stream, MSGPACK) for stream in streams], in_javascript],
    ids=["python", "javascript"],
)
def test_each_vector_has_its_verdict_at_its_last_message(check):
    found = check([messages for messages, _ in VECTORS.values()])
    assert {
        name: (len(verdicts), verdicts[-1][0])
        for name, verdicts in zip(VECTORS, found, strict=True)
    } == {name: (len(messages), verdict) for name, (messages, verdict) in VECTORS.items()}


def test_both_checkers_catch_any_changed_value_but_those_that_they_do_not_vouch_for():
    paths, streams = zip(*altered_streams(), strict=True)
    unnoticed = set()
    for path, stream, theirs in zip(paths, streams, in_javascript(streams), strict=True):
        ours = in_python(stream)
        if ours[-1][0] != "malformed":
            assert theirs == ours, path
        if passes(ours):
            unnoticed.add(next((part for part in path if part in NOT_VOUCHED_FOR), path[:3]))
    assert unnoticed == NOT_VOUCHED_FOR
