"""Account mail. It waits in the database too, so that a dead mail server fails no sign-up."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone

from games.due import work_through
from games.models import Letter
from zouave_site.accounts.models import User

from . import mail, outbox

LINKS_LAST = timedelta(days=3)
CODES_LAST = timedelta(seconds=settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT)


def post(user: User, message: EmailMessage, kind: Letter.Kind) -> None:
    html = next((content for content, _ in getattr(message, "alternatives", [])), "")
    [to] = message.to
    user.letters.create(
        to=to, subject=str(message.subject), text=str(message.body), html=html, kind=kind
    )


def send_due() -> bool:
    return work_through(Letter.objects.all(), _send)


def _send(letter_id: int) -> None:
    row, now = Letter.objects.filter(pk=letter_id), timezone.now()
    letter = row.select_related("user").first()
    # Of several servers, only one finds it still due.
    if letter and row.filter(due_at__lte=now).update(due_at=now + outbox.TAKEN_FOR):
        with outbox.sending(row):
            if _still_matters(letter):
                mail.send(letter.to, letter.subject, letter.text, letter.html, headers={})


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
