"""Builds the pages that are served from their source. With --check, only compares the two.

The result is committed, so that installing needs no Node. A page gets one script, one style sheet
and one language's words. What it imports with `import()` or styles by `withStyles` stays apart.
"""

import argparse
import fcntl
import json
import os
import re
import shutil
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from baccarat_client.commands import WEB_FOLDER
from tests.web.node import CLIENT, SOURCE, TARGET, esbuild

LANGUAGES = ("en", "zh")

_STAMP = "source.sha256"
_SHEET = re.compile(r' *<link rel="stylesheet" href="/static/css/([\w-]+)\.css">\n')
_MODULE = re.compile(r'<script type="module" src="/static/(js/[\w/-]+\.js)">')
_OLD_BROWSER = '<script src="/static/js/old-browser.js"></script>'
_MINIFY = ("--minify", "--charset=utf8", "--log-override:unsupported-regexp=error")
# The oldest browsers have \p{...}. esbuild doubts it because they lack Unicode's newest scripts.
_BUNDLE = ("--bundle", TARGET, "--supported:regexp-unicode-property-escapes=true")
_NAMING = ("--entry-names=[name]-[hash]", "--public-path=/static")
_LOADERS = ("--loader:.woff2=file", "--loader:.png=dataurl", "--loader:.svg=dataurl")


def refresh(source=SOURCE, served=WEB_FOLDER):
    """Build, unless nothing has changed since the last time. Test workers may call it at once."""
    lock = os.open(source, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        stamp = served / _STAMP
        if not stamp.exists() or stamp.read_bytes() != _digest(source):
            _write(served, build(source))
    finally:
        os.close(lock)


def differences(source=SOURCE, served=WEB_FOLDER):
    """The names of the files that a new build would add, remove or change."""
    return sorted({name for name, _ in build(source).items() ^ _read(served).items()})


def build(source):
    """Each file's bytes by its name. It works on a copy, so that no name depends on a path."""
    with TemporaryDirectory() as temporary:
        folder = Path(shutil.copytree(source, Path(temporary).resolve() / "web"))
        pages = {path.stem: path.read_text() for path in sorted(folder.glob("*.html"))}
        sheets = _sheets(folder, pages)
        words = _bundle_each(folder, [f"js/words/{language}.js" for language in LANGUAGES])
        define = f"--define:WORD_FILES={json.dumps(words)}"
        worker = _bundle_each(folder, ["js/squeeze/worker.js"])["worker"]
        defines = define, f"--define:SQUEEZE_WORKER={json.dumps(worker)}"
        early = _inline(folder, "js/early.js", *_BUNDLE, define)
        old_browser = _inline(folder, "js/old-browser.js", "--target=es5")
        built = {_STAMP: _digest(source)}
        for page, html in pages.items():
            linked, entry = _SHEET.findall(html), _MODULE.search(html)[1]
            later = {name: url for name, url in sheets.items() if name not in linked}
            script = _script(folder, entry, defines, later)
            # The inline script goes first, because after a style sheet it would wait for it.
            sheet = sheets[f"{page}-page"]
            head = f'    {early}\n    <link rel="stylesheet" data-vital href="{sheet}">\n'
            before, *_, after = _SHEET.split(html)
            html = (before + head + after).replace(f"/static/{entry}", script)
            built[f"{page}.html"] = html.replace(_OLD_BROWSER, old_browser).encode()
        for path in (folder / "icon.svg", *folder.glob("vendor/*.LICENSE")):
            shutil.copy(path, folder / "static")
        return built | {f"static/{name}": body for name, body in _read(folder / "static").items()}


def _sheets(folder, pages):
    """The address of each page's joined sheets, as PAGE-page, and of each that comes on demand."""
    for page, html in pages.items():
        imports = "".join(f'@import "./{name}.css";' for name in _SHEET.findall(html))
        (folder / "css" / f"{page}-page.css").write_text(imports)
    code = "".join(path.read_text() for path in folder.glob("js/**/*.js"))
    names = {*re.findall(r'withStyles\(\s*"([\w-]+)"', code), *(f"{page}-page" for page in pages)}
    return _bundle_each(folder, [f"css/{name}.css" for name in sorted(names)], *_LOADERS)


def _script(folder, entry, defines, sheets):
    """The address of the one file with all that a page needs at once.

    esbuild makes a file for each set of importers. Injecting the page makes every on-demand part
    an importer of all of it, so it stays in one piece, which the entry's own file only imports.
    """
    sheets = {name: url for name, url in sheets.items() if not name.endswith("-page")}
    licences = " ".join(sorted(f"/static/{path.name}" for path in folder.glob("vendor/*.LICENSE")))
    # esbuild deadlocks on an injected file that uses a defined object, so this one stands between.
    (folder / "whole-page.js").write_text(f'import "./{entry}";')
    outputs = _bundle(
        folder,
        [entry],
        "--splitting",
        f"--chunk-names={Path(entry).stem}-[name]-[hash]",
        "--inject:./whole-page.js",
        *defines,
        f"--define:SHEET_FILES={json.dumps(sheets)}",
        f"--banner:js=/*! Licences: {licences} */",
    )
    (whole,) = (name for name, output in outputs.items() if entry in output["inputs"])
    for name, output in outputs.items():
        if name != whole and output.get("entryPoint") == entry:
            (folder / name).unlink()
    return f"/{whole}"


def _bundle_each(folder, entries, *flags):
    outputs = _bundle(folder, entries, *flags).items()
    return {
        Path(each["entryPoint"]).stem: f"/{name}" for name, each in outputs if "entryPoint" in each
    }


def _bundle(folder, entries, *flags):
    flags = (*_BUNDLE, "--format=esm", *_MINIFY, *_NAMING, *flags)
    esbuild(folder, *entries, *flags, "--outdir=static", "--metafile=outputs.json")
    return json.loads((folder / "outputs.json").read_bytes())["outputs"]


def _inline(folder, entry, *flags):
    return f"<script>{esbuild(folder, entry, *_MINIFY, *flags).strip()}</script>"


def _digest(source):
    """Of all that a build depends on."""
    recipe = (Path(__file__), Path(__file__).with_name("node.py"), CLIENT / "package-lock.json")
    files = _read(source) | {path.name: path.read_bytes() for path in recipe}
    listing = "".join(f"{sha256(body).hexdigest()} {name}\n" for name, body in files.items())
    return f"{sha256(listing.encode()).hexdigest()}\n".encode()


def _read(folder):
    """Hidden files are an editor's or a file manager's."""
    paths = sorted(path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _write(served, files):
    shutil.rmtree(served, ignore_errors=True)
    (served / "static").mkdir(parents=True)
    # The stamp goes last, so that an interrupted build is not taken for a whole one.
    for name in sorted(files, key=lambda name: name == _STAMP):
        (served / name).write_bytes(files[name])


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tests.web.build", description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a build would change a file")
    if not parser.parse_args().check:
        _write(WEB_FOLDER, build(SOURCE))
    elif stale := differences():
        sys.exit(f"The pages differ from their source; run `make pages`: {', '.join(stale)}")
