"""Posting one message to a browser's push service (RFC 8030), signed by the site (RFC 8292)."""

import re
import threading
import time
from datetime import UTC, datetime, timedelta
from functools import cache
from urllib.parse import urlsplit

import http_ece
import requests
from cachetools import TTLCache, cached
from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, generate_private_key
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.http import parse_http_date_safe, urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid

from games.models import Device
from zouave_site.config.data_dir import damaged, keep_key

# A browser names the address that we post to, so anything else could aim us at a private one.
KNOWN_ENDPOINT = re.compile(
    r"""https://(
        fcm\.googleapis\.com | jmt17\.google\.com  # Chrome and its kin; Chromium
        | updates\.push\.services\.mozilla\.com
        | ([a-z0-9-]+\.)+push\.apple\.com
        | ([a-z0-9-]+\.)+notify\.windows\.com
    )/[!-~]+""",
    re.VERBOSE,
)
TIMEOUT = 10  # seconds
# Apple asks for a new token at most once an hour, and none may last longer than a day.
TOKEN_REUSED_FOR = 6 * 3600  # seconds
MAX_RETRY_AFTER = timedelta(days=1)
MAX_TTL = timedelta(days=28)  # Google's limit, and the shortest
PRIVATE_ENDINGS = {"arpa", "home", "internal", "invalid", "lan", "local", "localhost", "test"}
NO_CONTACT = "mailto:nobody@example.org"


@cache
def site_key() -> Vapid:
    def make() -> str:
        key = Vapid()
        key.generate_keys()
        return str(key.private_pem().decode())

    file = settings.DATA_DIR / "push-key"
    try:
        key = Vapid.from_pem(keep_key(file, make).encode())
    except ValueError as error:
        raise damaged(file.parent, f"{file} is no key") from error
    return key


def public_key() -> str:
    point = site_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def is_known(endpoint: str) -> bool:
    return KNOWN_ENDPOINT.fullmatch(endpoint) is not None


def post(device: Device, data: bytes, *, lasts: timedelta, urgent: bool) -> requests.Response:
    body = http_ece.encrypt(  # RFC 8291, with a key that is used once
        data,
        private_key=generate_private_key(SECP256R1()),
        dh=urlsafe_base64_decode(device.p256dh),
        auth_secret=urlsafe_base64_decode(device.auth),
        version="aes128gcm",
    )
    url = urlsplit(device.endpoint)
    headers = {
        **_signed(site_key(), f"{url.scheme}://{url.netloc}"),
        "Content-Encoding": "aes128gcm",
        "TTL": str(int(min(lasts, MAX_TTL).total_seconds())),
        "Urgency": "high" if urgent else "normal",
    }
    return requests.post(
        device.endpoint, data=body, headers=headers, timeout=TIMEOUT, allow_redirects=False
    )


def retry_after(response: requests.Response) -> datetime | None:
    """When a service asks to be tried again, which it gives in seconds or as a date."""
    asked, now = response.headers.get("Retry-After", "").strip(), timezone.now()
    if re.fullmatch("[0-9]{1,9}", asked):
        return now + min(timedelta(seconds=int(asked)), MAX_RETRY_AFTER)
    if stamp := parse_http_date_safe(asked):
        return min(datetime.fromtimestamp(stamp, UTC), now + MAX_RETRY_AFTER)
    return None


_tokens: TTLCache[tuple[Vapid, str], dict[str, str]] = TTLCache(
    100, TOKEN_REUSED_FOR, timer=lambda: time.time()
)


@cached(_tokens, lock=threading.Lock())
def _signed(key: Vapid, audience: str) -> dict[str, str]:
    expires = int(time.time()) + 2 * TOKEN_REUSED_FOR
    return dict(key.sign({"aud": audience, "sub": _contact(), "exp": expires}))


def _contact() -> str:
    """The site's contact for its tokens. Apple refuses one that is not at a public domain."""
    host = settings.ADDRESS.host
    _, dot, ending = host.rpartition(".")
    is_public = dot and ending[:1].isalpha() and ending not in PRIVATE_ENDINGS
    return f"https://{host}" if is_public else NO_CONTACT
