"""Notices by mail."""

import logging
import re
from collections.abc import Sequence
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException
from typing import NoReturn

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMultiAlternatives
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.encoding import force_bytes

from games.models import Medium
from zouave_site.accounts.models import User

from . import outbox, reach
from .base import Item, arrange, title
from .outbox import NotSent

logger = logging.getLogger(__name__)

UNSUBSCRIBE_SALT = "notices.unsubscribe"
# RFC 3463's bad mailbox, system or syntax and moved mailbox, and RFC 7505's domain without mail.
NO_SUCH_RECIPIENT = re.compile(rb"5\.1\.(1|2|3|6|10)\b")
# RFC 3463's codes for a mailbox that is full or closed, or cannot be looked up for now.
ONE_MAILBOX = re.compile(rb"([45]\.2\.\d+|4\.1\.[12])\b")
MAILBOX_FULL = 552  # as an answer to an address, from a server that gives no such status


def deliver(user: User, items: Sequence[Item]) -> None:
    address = reach.addresses([user.pk]).get(user.pk)
    if address is None:
        return
    items = arrange(items)
    subject, unsubscribe = title(items), unsubscribe_url(user)
    context = {
        "title": subject,
        "items": items,
        "has_several_items": len(items) > 1,
        "player": user,
        "site_url": settings.SITE_URL,
        "choices": settings.SITE_URL + reverse("notices"),
        "unsubscribe": unsubscribe,
    }
    send(
        address,
        f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}{subject}",
        render_to_string("notices/mail/news.txt", context),
        render_to_string("notices/mail/news.html", context),
        {
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )


def send(to: str, subject: str, text: str, html: str, headers: dict[str, str]) -> bool:
    """Send one mail, and say whether the address exists. Raises `NotSent` if worth another try."""
    headers = headers | {"Auto-Submitted": "auto-generated"}  # no out-of-office replies
    message = EmailMultiAlternatives(" ".join(subject.split()), text, to=[to], headers=headers)
    if html:
        message.attach_alternative(html, "text/html")
    # A server's own words can quote the mail and its links, so only its codes are logged.
    try:
        message.send()
    except SMTPRecipientsRefused as refusal:
        [(code, reply)] = refusal.recipients.values()
        if NO_SUCH_RECIPIENT.match(reply):
            logger.warning("The mail server knows no such address, with code %s", code)
            return False
        if code == MAILBOX_FULL or ONE_MAILBOX.match(reply):
            _put_off_for_mailbox(code)
        error = f"a refused address with code {code}"
    except SMTPResponseException as refusal:
        if isinstance(refusal, SMTPDataError) and ONE_MAILBOX.match(
            force_bytes(refusal.smtp_error)
        ):
            _put_off_for_mailbox(refusal.smtp_code)
        error = f"{type(refusal).__name__} with code {refusal.smtp_code}"
    except OSError as failure:
        error = f"{type(failure).__name__} ({failure.strerror or failure})"
    else:
        outbox.note_success(Medium.MAIL)
        return True
    outbox.note_failure(Medium.MAIL, error)
    raise NotSent


def _put_off_for_mailbox(code: int) -> NoReturn:
    """The host's page shows the error, but the mail server works, so mail is not failing."""
    with transaction.atomic():
        outbox.note_failure(Medium.MAIL, f"one mailbox that takes no mail, with code {code}")
        outbox.note_success(Medium.MAIL)
    raise NotSent


def unsubscribe_url(user: User) -> str:
    token = signing.Signer(salt=UNSUBSCRIBE_SALT).sign(str(user.pk))
    # In the query, because Django logs the path of a request that fails.
    return settings.SITE_URL + reverse("unsubscribe", query={"token": token})


def unsubscriber(token: str) -> User | None:
    try:
        user_id = signing.Signer(salt=UNSUBSCRIBE_SALT).unsign(token)
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=user_id, deleted=False).first()
