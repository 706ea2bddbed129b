"""Mail: notices, and the letters about a player's account. Those wait in the database too, so
that a dead mail server fails no sign-up."""

import logging
import re
from collections.abc import Sequence
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException
from typing import NoReturn

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.encoding import force_bytes

from games.due import work_through
from games.models import Letter, Medium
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
LINKS_LAST = timedelta(days=3)
CODES_LAST = timedelta(seconds=settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT)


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


def post_letter(user: User, message: EmailMessage, kind: Letter.Kind) -> None:
    html = next((content for content, _ in getattr(message, "alternatives", [])), "")
    [to] = message.to
    user.letters.create(
        to=to, subject=str(message.subject), text=str(message.body), html=html, kind=kind
    )


def send_letters() -> bool:
    return work_through(Letter.objects.all(), _send_letter)


def _send_letter(letter_id: int) -> None:
    row, now = Letter.objects.filter(pk=letter_id), timezone.now()
    letter = row.select_related("user").first()
    # Of several servers, only one finds it still due.
    if letter and row.filter(due_at__lte=now).update(due_at=now + outbox.TAKEN_FOR):
        with outbox.sending(row):
            if _still_matters(letter):
                send(letter.to, letter.subject, letter.text, letter.html, headers={})


def _still_matters(letter: Letter) -> bool:
    lasts = CODES_LAST if letter.kind == Letter.Kind.CODE else LINKS_LAST
    in_time = timezone.now() < letter.written_at + lasts
    return bool(settings.SENDS_MAIL) and letter.user.is_active and in_time and _may_go(letter)


def _may_go(letter: Letter) -> bool:
    """Whether its address may have it. An unconfirmed one gets nothing but the confirmation."""
    if letter.kind == Letter.Kind.FAREWELL:  # it was confirmed until the letter was written
        return True
    address = EmailAddress.objects.filter(user=letter.user, email__iexact=letter.to)
    return bool(address.filter(verified=letter.kind != Letter.Kind.CONFIRMATION).exists())
