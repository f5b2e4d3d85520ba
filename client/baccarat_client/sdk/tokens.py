"""Players remembered between runs, in files that only this user can read."""

import hashlib
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from baccarat_client.sdk.address import Address
from baccarat_client.sdk.client import Client
from baccarat_client.session.errors import BadToken
from baccarat_protocol.errors import BaccaratError
from baccarat_protocol.wire.replies import Welcome

KEPT_TOKENS = 8


class Tokens:
    """The tokens for one server, each under a label such as the player's name.

    Each has a file of its own, so programs that run at once cannot lose one another's.
    """

    def __init__(self, url: str, folder: Path | None = None) -> None:
        address = Address.parse(url)
        host = "localhost" if address.host in ("127.0.0.1", "::1") else address.host
        self._server = f"{address.secure}\n{host}\n{address.port}\n{address.prefix}"
        self.folder = folder or user_state_path("baccarat", appauthor=False) / "tokens"

    def get(self, label: str) -> str | None:
        return next(iter(self._read(label)), None)

    def remember(self, label: str, token: str) -> None:
        """Put `token` first. Earlier ones stay, as another house may run at the same address."""
        known = self._read(label)
        if known[:1] != [token]:
            kept = list(dict.fromkeys([token, *known]))[:KEPT_TOKENS]
            self._write(self._path(label), "".join(f"{each}\n" for each in kept))

    async def login(
        self, client: Client, name: str, *, label: str | None = None, bot: bool = False
    ) -> Welcome:
        """Come back as the remembered player, or become a new one if the server knows none."""
        label = name if label is None else label
        for token in self._read(label):
            with suppress(BadToken):
                welcome = await client.login(token=token)
                break
        else:
            welcome = await client.login(name, bot=bot)
        self.remember(label, welcome.token)
        return welcome

    def _read(self, label: str) -> list[str]:
        try:
            return self._path(label).read_text("utf-8-sig", "replace").split()
        except FileNotFoundError:
            return []
        except OSError as error:
            raise BaccaratError(f"cannot read a token in {self.folder}: {error.strerror}") from None

    def _path(self, label: str) -> Path:
        key = f"{self._server}\n{label}".encode(errors="backslashreplace")
        return self.folder / hashlib.sha256(key).hexdigest()[:32]

    def _write(self, path: Path, text: str) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=self.folder, delete=False) as draft:
                draft.write(text)
            Path(draft.name).replace(path)
        except OSError as error:
            raise BaccaratError(f"cannot keep a token in {self.folder}: {error.strerror}") from None
