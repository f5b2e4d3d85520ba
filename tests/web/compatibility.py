"""Finds what the oldest supported browsers lack in the pages' scripts and styles.

The build lowers syntax, but adds nothing that is missing. APIs and CSS are looked up by name in
MDN's compatibility data. A method whose name some older object also has gets past that, so
tsconfig.json holds the language's own objects to ES2021 as well.
"""

import json
import re
import sys
from collections import defaultdict
from functools import cache
from tempfile import TemporaryDirectory

from tests.web.node import CLIENT, OLDEST, SOURCE, esbuild, node_modules

# What the pages use where it exists, and do without elsewhere.
OPTIONAL = {
    "document.fullscreenEnabled": "hides the full-screen button",
    "document.fullscreenElement": "behind fullscreenEnabled",
    "document.exitFullscreen": "behind fullscreenEnabled",
    ".requestFullscreen()": "behind fullscreenEnabled",
    "navigator.wakeLock": "the screen may go to sleep",
    "navigator.userActivation": "sound waits for a gesture without it",
    ".hasBeenActive": "behind userActivation",
    ".moveBefore": "Preact tests for it",
    ".moveBefore()": "Preact tests for it",
    ".toHex": "noble-hashes tests for it",
    ".toHex()": "noble-hashes tests for it",
    "Uint8Array.fromHex": "noble-hashes tests for it",
    "OffscreenCanvas": "without it, the page paints the peel and no worker starts",
    ".transferControlToOffscreen()": "behind OffscreenCanvas",
    "cursor": "phones have no pointer",
    "-webkit-tap-highlight-color": "only for phones",
    "-webkit-touch-callout": "only for the iPhone",
    "overscroll-behavior": "the page behind a panel may scroll",
    "scrollbar-width": "paired with ::-webkit-scrollbar",
    "text-size-adjust": "only phones have it, and the iPhone takes it with -webkit-",
    ":focus-visible": "alone in its rule, so that the browser's own ring stays",
}

_GLOBAL_OBJECTS = {"window": "Window", "document": "Document", "navigator": "Navigator"} | {
    name: name.title() for name in ("crypto", "performance", "history", "location", "screen")
}
# What follows the name of a method or a function where it is defined.
_DEFINITION = r"(?:\([^()]*\)\{|[:=]\()"
_UNITS = {
    r"cq(?:[whib]|min|max)": "container_query_length_units",
    r"dv(?:[whib]|min|max)": "viewport_percentage_units_dynamic",
    r"lv(?:[whib]|min|max)": "viewport_percentage_units_large",
    r"sv(?:[whib]|min|max)": "viewport_percentage_units_small",
}


@cache
def _data():
    return json.loads((node_modules() / "@mdn/browser-compat-data/data.json").read_bytes())


def _too_new(feature, prefix=None):
    """Whether one of the oldest browsers lacks a feature. One that MDN does not list passes."""

    def has(statements, version):
        return any(
            one["version_added"]
            and float(one["version_added"].lstrip("≤").replace("preview", "inf")) <= version
            and float(one.get("version_removed", "inf").lstrip("≤").replace("preview", "inf"))
            > version
            and one.get("prefix") in (None, prefix)
            and not one.keys() & {"flags", "alternative_name"}
            for one in (statements if isinstance(statements, list) else [statements])
        )

    support = (feature or {}).get("__compat", {}).get("support")
    return bool(support) and not all(has(support[name], OLDEST[name]) for name in OLDEST)


def _bare(folder, paths):
    """Each file without its comments and spacing, and with its rules no longer nested."""
    flags = ("--minify-whitespace", "--legal-comments=none", "--supported:nesting=false")
    with TemporaryDirectory() as out:
        esbuild(folder, *paths, *flags, f"--outbase={folder}", f"--outdir={out}")
        return {path: (out / path.relative_to(folder)).read_text() for path in paths}


@cache
def _objects():
    """Every built-in object and interface, with its members."""
    return _data()["api"] | _data()["javascript"]["builtins"]


@cache
def _new_members():
    """The names of members that no object has in the oldest browsers."""
    verdicts = defaultdict(list)
    formatters = [one for name, one in _objects()["Intl"].items() if name != "__compat"]
    for members in (*_objects().values(), *formatters):
        for name, feature in members.items():
            verdicts[name.removesuffix("_static")].append(_too_new(feature))
    return {name for name, too_new in verdicts.items() if all(too_new)}


def _script_findings(code, ours):
    """`ours` is all the code that may define names of its own."""

    def is_declared(name):
        return re.search(rf"(?:class|function|const|let|var) {name}\b|[{{,]{name}[,}}]", ours)

    def is_defined(name, then):
        return re.search(rf"(?<![.\w$#-]){name}{then}", ours)

    for name in set(re.findall(r"(?<=new )\w+|(?<![.\w$#-])\w+(?=[(.])", code)):
        feature = _objects().get(name) or _objects()["Window"].get(name)
        if _too_new(feature) and not is_declared(name) and not is_defined(name, _DEFINITION):
            yield name
    for owner, name, call in set(re.findall(r"(?=(?<![\w$#])(\w*)\??\.([A-Za-z]\w*)(\(?))", code)):
        members = _objects().get(_GLOBAL_OBJECTS.get(owner, owner), {})
        if feature := members.get(f"{name}_static") or members.get(name):
            if _too_new(feature):
                yield f"{owner}.{name}"
        elif name in _new_members() and not is_defined(name, _DEFINITION if call else r"\b"):
            yield f".{name}{'()' if call else ''}"


def _style_findings(code):
    css = _data()["css"]
    code = re.sub(r'"[^"]*"|url\([^)]*\)', "", code)
    for prelude in re.findall(r"([^{};]*)\{", code):
        if at_rule := re.match(r"@([\w-]+)", prelude):
            rule = css["at-rules"].get(at_rule[1], {})
            if _too_new(rule):
                yield at_rule[0]
            yield from (
                one for one in re.findall(r"\(([\w-]+)", prelude) if _too_new(rule.get(one))
            )
            continue
        for name in re.findall(r":([\w-]+)", prelude):
            if _too_new(css["selectors"].get(name)):
                # A browser drops a whole list of selectors for one that it does not know.
                yield f":{name} in a list" if "," in prelude else f":{name}"
    for name, value in re.findall(r"(?<=[{;])([\w-]+):([^{};]*)(?=[;}])", code):
        known = css["properties"].get(name, {})
        prefix = "-webkit-" if f"-webkit-{name}:" in code else None
        if name in OPTIONAL or _too_new(known, prefix):
            yield name
            continue
        for word in re.findall(r"(?<![\w#-])[a-z][\w-]*", value):
            if _too_new(known.get(word), prefix):
                yield f"{name}: {word}"
        types = css["types"]
        for function in re.findall(r"([\w-]+)\(", value):
            kinds = (types, types["color"], types["image"], types["basic-shape"])
            if any(_too_new(kind.get(function)) for kind in kinds):
                yield f"{function}()"
        for unit in re.findall(r"(?<![\w#])[\d.]+([a-z]+)", value):
            group = next((_UNITS[one] for one in _UNITS if re.fullmatch(one, unit)), unit)
            if _too_new(types["length"].get(group)):
                yield f"the unit {unit}"


def findings(folder):
    """What the oldest browsers lack, as a sorted list for each file in `folder` that has any."""
    scripts, styles = sorted(folder.rglob("*.js")), sorted(folder.rglob("*.css"))
    code = _bare(folder, scripts + styles)
    ours = "".join(code[path] for path in scripts) + (CLIENT / "wire.d.ts").read_text()
    found = {}
    for path, text in code.items():
        names = set(_script_findings(text, ours) if path in scripts else _style_findings(text))
        if names := names - OPTIONAL.keys():
            found[path.relative_to(folder).as_posix()] = sorted(names)
    return found


if __name__ == "__main__":
    found = findings(SOURCE)
    for path, names in found.items():
        print(f"{path}: too new for Chromium 94 or Safari 15: {', '.join(names)}")
    sys.exit(bool(found))
