"""Notices by web push."""

import json
from collections.abc import Sequence
from http import HTTPStatus
from urllib.parse import urlsplit

import requests
from django.db import transaction
from django.db.models import F, Q
from django.templatetags.static import static
from django.urls import reverse

from games.models import Device, Frequency, Medium, Notice, Pace
from zouave_site.accounts.models import User

from . import outbox, push_service, reach
from .base import Item, arrange, title
from .outbox import NotSent

MAX_DEVICES = 10  # for each player
MAX_BODY_LENGTH = 500  # characters: the whole message must stay under 4 KB

GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
REFUSED = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
MAX_REFUSALS = 5  # in a row, which the retries spread over a quarter of an hour


@transaction.atomic
def subscribe(user: User, session_key: str, endpoint: str, p256dh: str, auth: str) -> None:
    """Add a browser, which gets one account's pushes only. Beyond the limit, drop the oldest."""
    User.objects.lock(user)
    Device.objects.filter(Q(endpoint=endpoint) | Q(session=session_key)).delete()
    user.devices.create(session_id=session_key, endpoint=endpoint, p256dh=p256dh, auth=auth)
    for oldest in user.devices.order_by("-pk")[MAX_DEVICES:]:
        oldest.delete()
    if reach.frequencies(user)[Medium.PUSH] == Frequency.NEVER:
        reach.choose(user, Medium.PUSH, Frequency.AT_ONCE)


@transaction.atomic
def resubscribe(device: Device, **subscription: str) -> None:
    """Take the subscription with which a browser has replaced its last."""
    Device.objects.filter(endpoint=subscription["endpoint"]).exclude(pk=device.pk).delete()
    Device.objects.filter(pk=device.pk).update(**subscription, refusals=0)


def deliver(user: User, items: Sequence[Item]) -> None:
    failures, turns = [], _turns(user)
    for device in reach.devices([user.pk]):
        unheard = [item for item in items if device.pk not in item.notice.pushed_to]
        try:
            if unheard:
                _send(device, arrange(unheard), turns)
        except NotSent as failure:
            failures.append(failure)
            continue
        for item in unheard:
            item.notice.pushed_to.append(device.pk)
    if failures:
        Notice.objects.bulk_update([item.notice for item in items], ["pushed_to"])
        raise NotSent(max(filter(None, (f.not_before for f in failures)), default=None))


def _send(device: Device, items: Sequence[Item], turns: int) -> None:
    """Push to one device. Raises `NotSent` unless that is taken, or the device is given up."""
    row = Device.objects.filter(pk=device.pk)
    if not push_service.is_known(device.endpoint):
        row.delete()
        return
    service = urlsplit(device.endpoint).netloc  # the rest is a secret, and stays out of the log
    data = json.dumps(_message(items) | {"turns": turns}, ensure_ascii=False).encode()
    lasts, urgent = max(i.kind.lasts for i in items), any(i.kind.is_urgent for i in items)
    try:
        response = push_service.post(device, data, lasts=lasts, urgent=urgent)
    except requests.RequestException as error:
        outbox.note_failure(Medium.PUSH, f"{type(error).__name__} at {service}")
        raise NotSent from error
    status = response.status_code
    if status < HTTPStatus.MULTIPLE_CHOICES:
        row.exclude(refusals=0).update(refusals=0)
        outbox.note_success(Medium.PUSH)
    elif status in GONE or (status in REFUSED and device.refusals + 1 >= MAX_REFUSALS):
        row.delete()
    else:
        row.update(refusals=device.refusals + (status in REFUSED))
        outbox.note_failure(Medium.PUSH, f"status {status} at {service}")
        raise NotSent(push_service.retry_after(response))


def _message(items: Sequence[Item]) -> dict[str, object]:
    body = items[0].detail if len(items) == 1 else "\n".join(item.headline for item in items)
    # The home page lists waiting turns, but not cases or rulings.
    to_home = sum(item.kind.is_about_turn for item in items) > 1
    return {
        "title": title(items),
        "body": body if len(body) <= MAX_BODY_LENGTH else f"{body[: MAX_BODY_LENGTH - 1]}…",
        "path": reverse("home") if to_home else items[0].path,
        "icon": static("img/icon-192.png"),
    }


def _turns(user: User) -> int:
    """How many slow ones wait for them, for the icon of an installed site."""
    seats = user.seats.on_record().filter(ended_at=None, left=False)
    return seats.filter(game__awaited=F("number"), game__pace__in=Pace.slow()).count_games()
