"""An HTML report: one file with no script. Every argument is plain text unless it is a `part`."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files


def document(title: str, *parts: str) -> str:
    body = "\n".join(parts)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(title)}</title>
<style>{(files("baccarat_client.reports") / "page.css").read_text("utf-8")}</style>
{body}
</html>
"""


def notes(kind: str, texts: Iterable[str]) -> str:
    items = "".join(f'<li class="{kind}">{escape(text)}</li>' for text in texts)
    return f"<ul>{items}</ul>" if items else ""


def headlines(figures: Iterable[tuple[str, str]]) -> str:
    tiles = (f"<div><dt>{escape(name)}<dd>{escape(value)}</div>" for name, value in figures)
    return f"<dl>{''.join(tiles)}</dl>"


def columns(parts: Iterable[str]) -> str:
    return f'<div class="columns">{"".join(parts)}</div>'


def section(title: str, rows: Iterable[Sequence[str]], head: Sequence[str] = ()) -> str:
    """A table in which each row starts with its name."""
    top = "".join(f"<td>{escape(heading)}" for heading in head)
    body = "".join(
        f"<tr><th>{escape(name)}{''.join(f'<td>{escape(cell)}' for cell in cells)}"
        for name, *cells in rows
    )
    if head:
        table = f'<div class="wide"><table><thead><tr>{top}<tbody>{body}</table></div>'
    else:
        table = f"<table>{body}</table>"
    return f"<section><h2>{escape(title)}</h2>{table}</section>"
