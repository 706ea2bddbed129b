"""The site's public address, from which hosts, origins, cookies and links follow."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from .data_dir import LAST_SERVED

DEFAULT = "http://127.0.0.1:8000"
LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


@dataclass(frozen=True)
class Address:
    secure: bool
    host: str
    port: int | None

    def __str__(self) -> str:
        return self._origin(self.host)

    @property
    def hosts(self) -> list[str]:
        return [self.host, *LOOPBACK]

    @property
    def origins(self) -> list[str]:
        return [str(self)] if self.secure else [self._origin(host) for host in self.hosts]

    def _origin(self, host: str) -> str:
        scheme, usual_port = ("https", 443) if self.secure else ("http", 80)
        port = "" if self.port in (None, usual_port) else f":{self.port}"
        return f"{scheme}://{host}{port}"


def is_local(url: str) -> bool:
    """Whether the address works only on the computer that serves the site."""
    return urlsplit(url).hostname in [host.strip("[]") for host in LOOPBACK]


def read_address(text: str) -> Address:
    wrong = ImproperlyConfigured(
        f"ZOUAVE_URL is {text!r}: set it to a scheme and a host, like https://cards.example.org."
    )
    try:
        url = urlsplit(text.strip())
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError as error:
        raise wrong from error
    extras = url.path.strip("/") or url.query or url.fragment or url.username
    if url.scheme not in ("http", "https") or not re.fullmatch(r"[a-z0-9.:-]+", host) or extras:
        raise wrong
    return Address(url.scheme == "https", f"[{host}]" if ":" in host else host, port)


def site_address(data_dir: Path) -> Address:
    last = data_dir / LAST_SERVED
    given = os.environ.get("ZOUAVE_URL", "").strip()
    return read_address(given or (last.read_text() if last.exists() else DEFAULT))
