"""Writes the files that are made from the message types: `make wire`."""

from pathlib import Path

from tests.protocol import asyncapi, typescript

FILES = {
    asyncapi.PATH: asyncapi.text,
    Path(__file__).parents[2] / "client" / "wire.d.ts": typescript.text,
}

if __name__ == "__main__":
    for path, text in FILES.items():
        path.write_text(text())
