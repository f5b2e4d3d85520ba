"""What the pages say, in both languages."""

import re

import pytest

from tests.web.modules import run_module

WORDS = "(module) => Object.values(module)[0]"


def phrases(words, path=""):
    if isinstance(words, str):
        return {path: words}
    return {
        found: phrase
        for key, inner in words.items()
        for found, phrase in phrases(inner, f"{path}/{key}").items()
    }


# The phrases that give the server's English reason, and in Chinese do without it.
@pytest.mark.parametrize(
    ("files", "with_reason"),
    [
        ("", {"/badName": "{0}", "/refusedOtherwise": "{1}"}),
        (
            "owner-",
            {f"/refusals/{code}": "{0}" for code in ("bad_message", "bad_settings", "not_allowed")},
        ),
    ],
)
def test_chinese_has_every_value_of_the_english_but_the_servers_reason(files, with_reason):
    english, chinese = (
        phrases(run_module(f"words/{files}{language}.js", WORDS, None)) for language in ("en", "zh")
    )
    assert english.keys() == chinese.keys()
    for path, phrase in english.items():
        if path in with_reason:
            assert with_reason[path] in phrase
            assert with_reason[path] not in chinese[path], path
        else:
            assert set(re.findall(r"{\d}", phrase)) == set(re.findall(r"{\d}", chinese[path])), path
