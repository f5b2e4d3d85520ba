import pytest

from baccarat_protocol.wire.errors import Refused
from baccarat_protocol.wire.names import clean_name, name_tag


@pytest.mark.parametrize(
    "name", ["Ada", "李小龍", "Zoë O'Neil", "<b>=1+1</b>", "👩\u200d🚀", "می\u200cرود", "x" * 32]
)
def test_names_in_any_script_are_kept(name):
    assert clean_name(name) == name


def test_a_name_is_trimmed_and_composed_before_it_is_measured():
    assert clean_name("  " + "e\u0301" * 32 + "\n") == "é" * 32


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("x" * 33, "at most 32"),
        ("a\x1b[2J", r"U\+001B"),
        ("a\nb", r"U\+000A"),
        ("a\x9bb", r"U\+009B"),
        ("a\u2028b", r"U\+2028"),
        ("a\u202eb", r"U\+202E"),
        ("a\ud800", r"U\+D800"),
        ("", "visible"),
        (" \u00a0", "visible"),
        ("\u200b\u0301", "visible"),
        ("\u3164", "visible"),
        ("\u2800\uffa0\u115f", "visible"),
    ],
)
def test_what_cannot_be_a_name_is_refused_with_the_cause(name, cause):
    with pytest.raises(Refused, match=cause) as refusal:
        clean_name(name)
    assert refusal.value.code == "bad_message"


@pytest.mark.parametrize(
    "theirs", ["Ada", "ada", "\uff21da", "A da", "Ada\u200d", "Ada\ufe0f\u3164"]
)
def test_names_that_read_the_same_get_tags_that_differ(theirs):
    among = {"3fa21000": "Ada", "3fa21900": theirs, "77770000": "Adam"}
    tags = [name_tag(who, name, among) for who, name in among.items()]
    assert tags == ["#3fa210", "#3fa219", ""]
    assert name_tag("90210000", "ADA", among) == "#9021"
