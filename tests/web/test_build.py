"""The build, on a source of one small page."""

import re
import shutil
from subprocess import CalledProcessError

import pytest

from tests.web.build import build, differences, refresh
from tests.web.node import SOURCE

PAGE = {
    "js/pages/tv.js": """
        import { shared } from "../shared.js";
        class A { static { A.b = shared(); } }
        const withStyles = (sheet, module) => console.log(SHEET_FILES[sheet], module);
        window.open = () => withStyles("rare", import("../rare.js"));
    """,
    "js/shared.js": 'export const shared = () => console.log("for both");',
    "js/rare.js": 'import { shared } from "./shared.js"; shared(); console.log("seldom");',
    "css/tv.css": "a { b { color: red } } @media (width >= 1px) { a { color: blue } }",
    "css/rare.css": "i { color: green }",
}


@pytest.fixture
def source(tmp_path):
    others = shutil.ignore_patterns("*.html", "pages", "parts", "table", "lobby", "owner", "menu")
    folder = shutil.copytree(SOURCE, tmp_path / "web", ignore=others)
    shutil.copy(SOURCE / "tv.html", folder)
    (folder / "js/pages").mkdir()
    for name, text in PAGE.items():
        (folder / name).write_text(text)
    return folder


def test_a_page_is_one_lowered_script_and_sheet_with_its_rare_part_apart(source):
    files = {name: body.decode(errors="replace") for name, body in build(source).items()}
    sheet, script = (
        files[name]
        for name in re.findall(r'(?:href|src)="/(static/[^"]+\.(?:js|css))"', files["tv.html"])
    )
    assert "for both" in script and "seldom" not in script and "static{" not in script
    assert "a b{" in sheet and "min-width:1px" in sheet and "green" not in sheet
    named = [files[name] for name in re.findall(r"/(static/[\w.-]+)", script)]
    (rare,) = (text for text in named if "seldom" in text)
    assert "for both" not in rare
    assert any("green" in text for text in named)
    assert all(path.read_bytes().decode() in named for path in SOURCE.glob("vendor/*.LICENSE"))


def test_what_cannot_be_lowered_stops_the_build(source, capfd):
    (source / "js/rare.js").write_text("export const a = /(?<=a)b/;")
    with pytest.raises(CalledProcessError):
        build(source)
    assert "js/rare.js" in capfd.readouterr().err


def test_a_changed_source_or_served_file_is_found_and_a_new_body_gets_a_new_name(source, tmp_path):
    served = tmp_path / "pages"
    refresh(source, served)
    (served / "static/icon.svg").write_text("edited")
    assert differences(source, served) == ["static/icon.svg"]
    before = {path.name: path.read_bytes() for path in served.glob("static/*-*")}
    (source / "css/rare.css").write_text("i { color: pink }")
    refresh(source, served)
    after = {path.name: path.read_bytes() for path in served.glob("static/*-*")}
    assert all(before[name] == after[name] for name in before.keys() & after.keys())
    # The script names the sheet, and the rare part names the script.
    for changed in (before.keys() - after.keys(), after.keys() - before.keys()):
        assert {name.rpartition("-")[0] for name in changed} == {"rare", "tv-chunk", "tv-rare"}
