import csv
import gc
import io
import json
import os
import pty
import subprocess
import tracemalloc
from contextlib import suppress
from itertools import islice

import pytest
from msgspec.structs import replace

from baccarat_client.history.reading import read_events
from baccarat_client.history.verification import Verification
from baccarat_client.history.writing import JsonLines, Spreadsheet
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.game.rules import RULE_SETS, Rules
from baccarat_protocol.wire.codecs import JSON, MSGPACK
from baccarat_protocol.wire.events import RoundVoid
from tests.harness.server import BACCARAT, baccarat
from tests.protocol.dealer import Dealer, json_lines
from tests.protocol.vectors import changes, newer_rules, older_rules, plain, with_rules

HISTORY = Dealer().shoes(1).start().play(5).history
EXPORT = json_lines(HISTORY)
HANDS = len(HISTORY) - 3
UNKNOWN = {"type": "added_later", "table": "main", "seq": 2, "shoe": 2}


def page(events, codec=JSON):
    reply = {"type": "history", "table": "main", "events": events, "cursor": None}
    return codec.decode_server_message(codec.encode(reply))


def pin_of(history):
    return verify(history).split()[-1]


def verify(history, *pins):
    data = history if isinstance(history, bytes) else json_lines(history)
    verification = Verification(pins=pins)
    for _, event in read_events(io.BufferedReader(io.BytesIO(data))):
        verification.check(event)
    return "\n".join(verification.conclude())


def refused(history, reason, *pins):
    with pytest.raises(BaccaratError, match=reason):
        verify(history, *pins)


@pytest.fixture
def export(tmp_path):
    path = tmp_path / "main.jsonl"
    path.write_bytes(EXPORT)
    return path


def test_it_says_what_was_and_was_not_checked(export):
    done = baccarat("verify", export)
    checked, _, unchecked = done.stdout.partition("Not checked")
    assert (done.returncode, done.stderr) == (0, "")
    assert f"Verified {HANDS} hands in 2 shoes" in checked
    assert "the whole shuffle of 1 shoe" in checked
    assert "the shuffle of shoe 2, which is in play" in unchecked
    assert f"after round {HANDS}" in unchecked
    assert baccarat("verify", "-", input=EXPORT.decode()).stdout == done.stdout


def test_it_names_the_cutters_and_labels_uncut_and_unplayed_shoes():
    dealer = Dealer(RULE_SETS["six-deck"]).start().end("ended_by_host", for_cut=True)
    dealer.ask().cut().play().end().shoes(2).ask().cut().end("ended_by_host").ask().cut().play()
    report = verify(dealer.history)
    assert report == verify(dealer.events)
    checked, _, unchecked = report.partition("Not checked")
    assert {
        "  the cut of 2 shoes, from the house seed and entropy",
        "Cut by 'Ada'.",
        "Uncut: the server alone chose the seed of 2 shoes.",
        "Set aside unplayed, to offer a cut: 1 uncut shoe.",
        "Cut, and then ended before any hand: 1 shoe.",
        "Ended early: 1 shoe.",
    } <= set(checked.splitlines())
    assert "the cut and shuffle of shoe 6, which is in play" in unchecked


def test_a_shoe_that_is_called_cut_must_come_from_its_cut():
    cheat = Dealer().ask().cut(seed=bytes(32)).play().end("ended_by_host")
    refused(cheat.history, "shoe 1, after round 1: its seed does not come from the house seed")


def test_a_failure_is_one_line_with_the_round_and_the_line(export):
    export.write_bytes(json_lines(HISTORY[:7] + HISTORY[8:]))
    done = baccarat("verify", export)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == (
        "baccarat: not verified: round 8: round 7 should come here: "
        "it is missing or out of order (line 8)\n"
    )


def test_a_file_that_cannot_be_opened_is_bad_usage(tmp_path):
    for path in (tmp_path, tmp_path / "absent"):
        done = baccarat("verify", path)
        assert done.returncode == 2
        assert f"cannot read {path}" in done.stderr


def test_a_noted_commitment_must_be_there(export):
    noted = HISTORY[-6].commitment
    done = baccarat("verify", export, "--commitment", f" {noted.upper()}\n")
    assert "shoe 2's and covers 5 hands" in done.stdout
    done = baccarat("verify", export, "--commitment", noted, "--commitment", "0" * 64)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"has the commitment {'0' * 64}" in done.stderr
    assert baccarat("verify", export, "--commitment", noted[:-1]).returncode == 2


def test_a_pin_fails_an_export_whose_last_hands_were_cut_out(export):
    dealer = Dealer().start().play(5)
    pin, commitment = pin_of(dealer.history), dealer.history[0].commitment
    started, *hands, ended = dealer.end("ended_by_host").history
    export.write_bytes(json_lines(dealer.history))
    done = baccarat(
        "verify", export, "--pin", f" {pin.upper()}\n", "--pin", pin_of([started, hands[0]])
    )
    assert "your pin of round 5: that hand is here, and all before it in shoe 1" in done.stdout
    assert "your pin of round 1" in done.stdout

    export.write_bytes(json_lines([started, *hands[:3], replace(ended, hands=3)]))
    assert "(see --pin)" in baccarat("verify", export, "--commitment", commitment).stdout
    done = baccarat("verify", export, "--commitment", commitment, "--pin", pin)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"pinned as {pin}: it stops at round 3" in done.stderr
    for mistyped in (pin[:-1], commitment, "5"):
        done = baccarat("verify", export, "--pin", mistyped)
        assert (done.returncode, "a pin is" in done.stderr) == (2, True)


def test_a_pin_is_of_one_hand_of_one_shoe():
    pin = pin_of(Dealer().start().play(2).history)
    refilled = Dealer().start().play().end("ended_by_host").start().play(2).history
    refused(refilled, "round 2 is missing or is another hand", pin)
    refused(Dealer(table="other").start().play(2).history, "another hand", pin)
    refused(HISTORY[-6:], f"it starts at round {HANDS - 4}", pin)


@pytest.mark.parametrize("reason", ["ended_by_host", "new_epoch", "table_closed"])
def test_hands_cannot_be_cut_from_a_shoe_before_the_pinned_one(reason):
    history = Dealer().start().play(5).end("ended_by_host").start().play().history
    started, *kept = history[:4]
    rest = [replace(history[6], hands=3, reason=reason), *history[7:]]
    refused([started, *kept, *rest], "round 4 should come here", pin_of(history))
    renumbered = [replace(hand, round=hand.round + 2) for hand in kept]
    refused([started, *renumbered, *rest], "round 1 should come here", pin_of(history))


def test_a_terminal_is_shown_progress(export):
    screen, terminal = pty.openpty()
    command, shown = [BACCARAT, "verify", export], b""
    env = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal, env=env):
        os.close(terminal)
        with os.fdopen(screen, "rb", buffering=0) as output, suppress(OSError):
            while chunk := output.read(4096):
                shown += chunk
    assert b"Verifying" in shown


@pytest.mark.parametrize("history", [b"", b"\r\n \n", HISTORY[:1]])
def test_a_history_with_no_hand_does_not_pass(history):
    refused(history, "proves nothing")


def test_hands_without_their_commitment_do_not_pass():
    refused(HISTORY[1:], "round 1: there is no commitment")


@pytest.mark.parametrize("rules", [Rules(name="short", decks=1), RULE_SETS["six-deck"]])
def test_dropping_repeating_or_swapping_any_line_fails(rules):
    lines = Dealer(rules).shoes(3).start().history
    for at, event in enumerate(lines[:-1]):
        named = rf"round {event.round}\b" if hasattr(event, "round") else "shoe"
        refused(lines[:at] + lines[at + 1 :], named)
        refused(lines[: at + 1] + lines[at:], named)
        refused([*lines[:at], lines[at + 1], event, *lines[at + 2 :]], named)


def test_a_whole_shoe_cannot_be_dropped():
    lines = Dealer(RULE_SETS["six-deck"]).shoes(3).history
    refused(lines[:3] + lines[6:], "shoe 2 should come here, with round 2")


def test_changing_any_value_that_it_claims_to_check_fails():
    history = Dealer(Rules(name="short", decks=1)).shoes(1).history
    lines = [json.loads(line) for line in json_lines(history).splitlines()]
    passed = set()
    for at, line in enumerate(lines):
        for path, changed in changes(line):
            with suppress(BaccaratError):
                verify(
                    "\n".join(map(json.dumps, [*lines[:at], changed, *lines[at + 1 :]])).encode()
                )
                passed.add(path[0])
    # With another type, the last line is an unknown event, and the report says so.
    assert passed == {"at", "seq", "chips", "good", "type"}


def test_a_later_part_of_a_history_passes_as_a_part():
    report = verify(Dealer(RULE_SETS["six-deck"]).shoes(80).history[3 * 70 :])
    assert "Verified 10 hands in 10 shoes" in report
    assert "before shoe 71" in report
    assert "the road marks of 2 hands" in report


def test_scripted_shoes_are_labelled():
    report = verify(Dealer(Rules(name="x", scripted=True), ["9H", "KS"] * 2).shoes(2).history)
    assert "Scripted: the operator chose the cards of 2 shoes" in report
    assert "whole shuffle" not in report


def test_shoes_that_ended_early_are_named():
    dealer = Dealer()
    for _ in range(7):
        dealer.start().play(2).end("ended_by_host")
    report = verify(dealer.history)
    assert "Ended early: 7 shoes.\n  shoe 1 after 2 hands, by the host or the operator" in report
    assert "and 2 more" in report
    assert "early" not in verify(Dealer().start().play_out().end("rules_changed").history)


def test_numbers_may_jump_only_where_a_new_epoch_may_have_begun():
    def jumping(reason):
        dealer = Dealer().start().play(2).end(reason)
        dealer.round += 1000
        dealer.number += 1000
        return dealer.start().play(2).history

    for reason in ("new_epoch", "table_closed"):
        assert "where the numbers jump" in verify(jumping(reason))
    refused(jumping("ended_by_host"), "shoe 2 should come here")


def test_a_log_of_every_event_does_as_well_as_an_export():
    assert verify(Dealer().shoes(1).start().play(5).events) == verify(EXPORT)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", "\r\r\n", " \n\n"])
def test_a_file_saved_on_windows_gives_the_same_report(encoding, newline):
    resaved = EXPORT.decode().rstrip().replace("\n", newline).encode(encoding)
    assert verify(resaved) == verify(EXPORT)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (EXPORT[:-20], f"line {len(HISTORY)}: the event is cut short"),
        (Spreadsheet().encode(page(HISTORY)), "line 1: .* without --csv"),
        (json.dumps(json.loads(EXPORT.splitlines()[0]), indent=2).encode(), "JSON lines"),
        (b"[" + EXPORT.replace(b"\n", b",")[:5000], "JSON lines"),
        (b"x" * 10**7, "line 1 is over 65,536 characters"),
        (b'{"x":' + b"[" * 60_000, "line 1"),
        (b"\x1f\x8b\x08\xff\x1b[2J", r"\\x1b\[2J' is not an event"),
        (EXPORT.replace(b'"player_cards":["', b'"player_cards":["1', 1), "line 2: round 1 is not"),
    ],
    ids=["cut", "csv", "indented", "array", "long", "deep", "binary", "card"],
)
def test_what_is_not_a_history_is_refused_with_the_cause(data, cause):
    refused(data, cause)


def test_memory_does_not_grow_with_the_history():
    def held_at_the_end(shoes):
        history = Dealer(Rules(name="short", decks=1)).shoes(shoes).history
        file, verification = io.BufferedReader(io.BytesIO(json_lines(history))), Verification()
        tracemalloc.start()
        try:
            for _, event in islice(lines := read_events(file), len(history)):
                verification.check(event)
            gc.collect()  # This also empties the interpreter's free lists.
            held, _ = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        assert next(lines, None) is None
        return held

    assert held_at_the_end(150) < held_at_the_end(15) + 25_000


def test_an_export_leaves_out_void_rounds():
    assert JsonLines().encode(page([*HISTORY, RoundVoid("main", 9999, 99, 2, 0)])) == EXPORT


@pytest.mark.parametrize("codec", [JSON, MSGPACK])
@pytest.mark.parametrize("change", [newer_rules, older_rules])
def test_another_versions_history_is_exported_and_verifies(codec, change):
    known = [event | {"added": [1]} for event in with_rules(plain(HISTORY), change)]
    sent = page([known[0], UNKNOWN, *known[1:]], codec)
    exported = JsonLines().encode(sent)
    assert list(map(json.loads, exported.splitlines())) == known
    assert f"Verified {HANDS} hands" in verify(exported)
    assert len(Spreadsheet().encode(sent).splitlines()) == 1 + HANDS


def test_an_unknown_event_is_skipped_and_owned_up_to_but_its_seq_counts():
    first, *rest = HISTORY
    assert "1 event of a type that this version does not know" in verify([first, UNKNOWN, *rest])
    refused([first, UNKNOWN | {"seq": 1}, *rest], "its seq, 1, does not rise from 1")
    refused([first, UNKNOWN | {"seq": 999}, *rest], "does not rise from 999")
    refused([first, UNKNOWN | {"table": "other"}, *rest], "from table 'other'")
    refused([first, plain(rest[0]) | {"type": "cut"}, *rest[1:]], "round 1 should come here")
    refused([first, {"type": "cut"}, *rest], "line 2: it is not a valid table event")


def test_csv_has_a_row_for_each_hand_across_pages_and_no_formulas():
    history = Dealer(Rules(name="=1+1", scripted=True), ["9H", "KS"] * 4, "-t").shoes(1).history
    history[1] = replace(history[1], at=86_401_000)
    sheet = Spreadsheet()
    text = (sheet.encode(page(history[:2])) + sheet.encode(page(history[2:]))).decode()
    first, second = csv.DictReader(io.StringIO(text))
    assert first == {
        "table": "'-t",
        "shoe": "1",
        "round": "1",
        "hand": "1",
        "time_utc": "1970-01-02 00:00:01",
        "player_cards": "9H 9H",
        "banker_cards": "KS KS",
        "player_total": "8",
        "banker_total": "0",
        "winner": "player",
        "natural": "1",
        "player_pair": "1",
        "banker_pair": "1",
        "rules": "'=1+1",
        "scripted": "1",
        "commitment": history[0].commitment,
    }
    assert (second["round"], second["commitment"]) == ("2", history[0].commitment)
