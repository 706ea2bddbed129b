"""Account mail. It waits in the database too, so that a dead mail server fails no sign-up."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone

from games.models import Letter
from zouave_site.accounts.models import User

from . import mail, outbox

BATCH = 50
LINKS_LAST = timedelta(days=3)
CODES_LAST = timedelta(seconds=settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT)


def post(user: User, message: EmailMessage, kind: Letter.Kind) -> None:
    html = next((content for content, _ in getattr(message, "alternatives", [])), "")
    [to] = message.to
    user.letters.create(
        to=to, subject=str(message.subject), text=str(message.body), html=html, kind=kind
    )


def send_due() -> bool:
    """Says whether more may be waiting."""
    due = Letter.objects.filter(due_at__lte=timezone.now())
    letters = list(due.select_related("user").order_by("due_at")[:BATCH])
    for letter in letters:
        if not due.filter(pk=letter.pk).update(due_at=timezone.now() + outbox.TAKEN_FOR):
            continue  # another server has taken it
        try:
            if _still_matters(letter):
                mail.send(letter.to, letter.subject, letter.text, letter.html, headers={})
            letter.delete()
        except outbox.NotSent:
            failures = letter.failures + 1
            row = Letter.objects.filter(pk=letter.pk)
            row.update(failures=failures, due_at=outbox.retry_at(failures))
    return len(letters) == BATCH


def _still_matters(letter: Letter) -> bool:
    lasts = CODES_LAST if letter.kind == Letter.Kind.CODE else LINKS_LAST
    in_time = timezone.now() < letter.written_at + lasts
    return bool(settings.SENDS_MAIL) and letter.user.is_active and in_time and _may_go(letter)


def _may_go(letter: Letter) -> bool:
    """An unconfirmed address may be a stranger's, so it gets nothing but the confirmation."""
    if letter.kind == Letter.Kind.FAREWELL:  # it was confirmed until the letter was written
        return True
    address = EmailAddress.objects.filter(user=letter.user, email__iexact=letter.to)
    return bool(address.filter(verified=letter.kind != Letter.Kind.CONFIRMATION).exists())
