"""Notices by web push."""

import json
import logging
import re
import time
from collections.abc import Sequence
from functools import cache
from http import HTTPStatus
from urllib.parse import urlsplit

import requests
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.templatetags.static import static
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid
from pywebpush import WebPusher

from games.models import Channel, Device, Frequency, Notice
from zouave_site.accounts.models import User
from zouave_site.data_dir import keep_key

from . import news, reach

logger = logging.getLogger(__name__)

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
MOST_DEVICES = 10  # for each player
TIMEOUT = 10  # seconds
KEPT_FOR = 24 * 3600  # seconds, by the push service, for a device that is switched off
SIGNATURE_LASTS = 3600  # seconds; the default of a day is the most that a service allows
LONGEST_BODY = 500  # characters: the whole message must stay under 4 KB


@cache
def site_key() -> Vapid:
    def make() -> str:
        key = Vapid()
        key.generate_keys()
        return str(key.private_pem().decode())

    key = Vapid.from_pem(keep_key(settings.DATA_DIR / "push-key", make).encode())
    key.conf["no-strict"] = True  # or it refuses to sign for a host name without a dot
    return key


def public_key() -> str:
    point = site_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def is_known(endpoint: str) -> bool:
    return KNOWN_ENDPOINT.fullmatch(endpoint) is not None


@transaction.atomic
def subscribe(user: User, session_key: str, endpoint: str, p256dh: str, auth: str) -> None:
    """A browser tells one account's news. A player's newest device displaces their oldest."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    Device.objects.filter(Q(endpoint=endpoint) | Q(session=session_key)).delete()
    user.devices.create(session_id=session_key, endpoint=endpoint, p256dh=p256dh, auth=auth)
    for oldest in user.devices.order_by("-pk")[MOST_DEVICES:]:
        oldest.delete()
    if reach.frequencies(user)[Channel.PUSH] == Frequency.NEVER:
        reach.choose(user, Channel.PUSH, Frequency.AT_ONCE)


def deliver(user: User, items: Sequence[news.Item]) -> bool:
    done = True
    for device in reach.devices([user.pk]):
        unheard = [item for item in items if device.pk not in item.notice.pushed_to]
        if unheard and not _send(device, _message(news.arrange(unheard))):
            done = False
            continue
        for item in unheard:
            item.notice.pushed_to.append(device.pk)
    if not done:
        Notice.objects.bulk_update([item.notice for item in items], ["pushed_to"])
    return done


def _message(items: Sequence[news.Item]) -> dict[str, str]:
    body = items[0].detail if len(items) == 1 else "\n".join(item.headline for item in items)
    # The home page lists waiting turns, but not cases or rulings.
    to_home = sum(item.notice.is_about_turn for item in items) > 1
    return {
        "title": news.title(items),
        "body": body if len(body) <= LONGEST_BODY else f"{body[: LONGEST_BODY - 1]}…",
        "path": reverse("home") if to_home else items[0].path,
        "icon": static("img/icon-192.png"),
    }


def _send(device: Device, message: dict[str, str]) -> bool:
    """Says whether that is the end of it: the message was taken, or the device is gone."""
    if not is_known(device.endpoint):
        Device.objects.filter(pk=device.pk).delete()
        return True
    service = urlsplit(device.endpoint).netloc  # the rest is a secret, and stays out of the log
    try:
        status = _post(device, json.dumps(message, ensure_ascii=False).encode())
    except requests.RequestException as error:
        logger.warning("A push to %s will be tried again, after %s", service, type(error).__name__)
        return False
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        Device.objects.filter(pk=device.pk).delete()
    elif status >= HTTPStatus.MULTIPLE_CHOICES:
        logger.warning("A push to %s will be tried again, after status %s", service, status)
        return False
    return True


def _post(device: Device, data: bytes) -> int:
    # pywebpush only encrypts here, because its own sending follows redirects.
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    body = WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(data)["body"]
    url = urlsplit(device.endpoint)
    claims = {"aud": f"{url.scheme}://{url.netloc}", "sub": f"https://{settings.ADDRESS.host}"}
    expires = int(time.time()) + SIGNATURE_LASTS
    headers = site_key().sign(claims | {"exp": expires})
    headers |= {"Content-Encoding": "aes128gcm", "TTL": str(KEPT_FOR)}
    return requests.post(
        device.endpoint, data=body, headers=headers, timeout=TIMEOUT, allow_redirects=False
    ).status_code
