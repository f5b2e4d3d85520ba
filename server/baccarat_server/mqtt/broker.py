"""Where the broker is: an MQTT URL, with its credentials, topic prefix and TLS files."""

import re
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from baccarat_protocol.errors import UsageError

_PORTS = {"mqtt": 1883, "mqtts": 8883}
_TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_OPTIONS = ("prefix", *_TLS_OPTIONS)
_PREFIX = re.compile(r"[\w.-]+(/[\w.-]+)*")
_LONGEST_PREFIX = 200


@dataclass(frozen=True)
class Broker:
    """`shown` is fit for a log: it has no credentials. `tls_files` is None for plain MQTT."""

    shown: str
    host: str
    port: int
    prefix: str
    tls_files: dict[str, Path] | None
    username: str | None = field(repr=False)
    password: str | None = field(repr=False)

    @classmethod
    def parse(cls, url: str) -> "Broker":
        try:
            broker = cls._parse(url.strip())
        except ValueError:
            # The library's message may quote the password.
            raise UsageError(
                "an MQTT URL is like mqtt://HOST:PORT or mqtts://USER:PASSWORD@HOST:PORT, "
                "with a password's special characters %-encoded"
            ) from None
        broker.tls_context()
        return broker

    @classmethod
    def _parse(cls, url: str) -> "Broker":
        parts = urlsplit(url)
        # An @ after the host means that a password has spilled into the parts that errors quote.
        if parts.scheme not in _PORTS or "#" in url or "@" in parts.path + parts.query:
            raise ValueError
        host = parts.hostname or ""
        if not re.fullmatch(rb"[\w.:%-]+", host.encode("idna")) or parts.port == 0:
            raise ValueError
        if parts.path.strip("/"):
            raise UsageError("the MQTT URL has no path; give a topic prefix as ?prefix=NAME")
        query = dict(parse_qsl(parts.query, keep_blank_values=True))
        if unknown := query.keys() - _OPTIONS:
            raise UsageError(f"the MQTT URL has no option {min(unknown)!r}: {', '.join(_OPTIONS)}")
        prefix = query.pop("prefix", "baccarat").removesuffix("/")
        if len(prefix) > _LONGEST_PREFIX or not _PREFIX.fullmatch(prefix):
            raise UsageError(
                f"the MQTT URL's prefix is 1 to {_LONGEST_PREFIX} letters, digits, '.', '-' or "
                "'_', with '/' between levels"
            )
        if query and parts.scheme != "mqtts":
            raise UsageError("the MQTT URL has ssl_ options, so it should start with mqtts")
        if "ssl_keyfile" in query and "ssl_certfile" not in query:
            raise UsageError("the MQTT URL has ssl_keyfile, so it needs ssl_certfile too")
        files = {option: Path(name).expanduser() for option, name in query.items()}
        return cls(
            f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}",
            host,
            parts.port or _PORTS[parts.scheme],
            prefix,
            files if parts.scheme == "mqtts" else None,
            parts.username and unquote(parts.username, errors="strict"),
            parts.password and unquote(parts.password, errors="strict"),
        )

    def tls_context(self) -> ssl.SSLContext | None:
        """It reads the files each time, so a renewed certificate needs no restart."""
        if self.tls_files is None:
            return None
        authority, certificate, key = map(self.tls_files.get, _TLS_OPTIONS)
        reading = f"ssl_ca_certs {authority}"
        try:
            context = ssl.create_default_context(cafile=authority)
            if certificate:
                reading = f"ssl_certfile {certificate} with the key in {key or certificate}"
                # With no password given, OpenSSL would ask for one on the terminal.
                context.load_cert_chain(certificate, key, password="")
        except (OSError, ValueError) as error:
            unreadable = isinstance(error, OSError) and not isinstance(error, ssl.SSLError)
            reason = error.args[1] if unreadable else "expected matching, unencrypted PEM"
            raise UsageError(f"cannot use the MQTT URL's {reading}: {reason}") from None
        return context
