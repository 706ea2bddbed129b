"""Notices by mail."""

import logging
import re
from collections.abc import Sequence
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse

from zouave_site.accounts.models import User

from . import news, reach
from .outbox import NotSent

logger = logging.getLogger(__name__)

UNSUBSCRIBE_SALT = "notices.unsubscribe"
# RFC 3463's bad mailbox, system or syntax and moved mailbox, and RFC 7505's domain without mail.
# Any other refusal may be of this site, or of the moment.
NO_SUCH_RECIPIENT = re.compile(rb"5\.1\.(1|2|3|6|10)\b")


def deliver(user: User, items: Sequence[news.Item]) -> None:
    address = reach.addresses([user.pk]).get(user.pk)
    if address is None:
        return
    items = news.arrange(items)
    subject, unsubscribe = news.title(items), unsubscribe_url(user)
    context = {
        "title": subject,
        "items": items,
        "player": user,
        "site_url": settings.SITE_URL,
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


def send(to: str, subject: str, text: str, html: str, headers: dict[str, str]) -> None:
    """Raises `NotSent` unless the mail was sent, or its address does not exist."""
    headers = headers | {"Auto-Submitted": "auto-generated"}  # no out-of-office replies
    message = EmailMultiAlternatives(" ".join(subject.split()), text, to=[to], headers=headers)
    if html:
        message.attach_alternative(html, "text/html")
    # A server's own words can quote the mail and its links, so only its codes are logged.
    try:
        message.send()
    except SMTPRecipientsRefused as refusal:
        [(code, reply)] = refusal.recipients.values()
        logger.warning("The mail server refused an address, with code %s", code)
        if not NO_SUCH_RECIPIENT.match(reply):
            raise NotSent from refusal
    except SMTPResponseException as refusal:
        name, code = type(refusal).__name__, refusal.smtp_code
        logger.warning("Mail will be tried again, after %s with code %s", name, code)
        raise NotSent from refusal
    except OSError as error:
        logger.warning("Mail will be tried again, after %r", error)
        raise NotSent from error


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
