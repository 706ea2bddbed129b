"""What a superuser needs to know of the site: each vital sign, and its cure if it is wrong."""

import shutil
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from importlib.metadata import version

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince

from games.models import Failure, Game, House, Letter, Medium, Notice, moderators
from games.play import outages
from zouave_site.storage import last_backup

LATE = timedelta(minutes=5)
BACKUP_LASTS = timedelta(days=2)
MIN_FREE_BYTES = 10**9
MAX_COUNTED = 1000
CURES = {
    Medium.MAIL: "Check EMAIL_URL and the mail server, then send a test mail. Nothing is lost.",
    Medium.PUSH: "Check that the server can make https requests, and that its clock is right.",
}


@dataclass(frozen=True)
class Sign:
    name: str
    state: str
    cure: str = ""  # only for what is wrong


def signs() -> list[Sign]:
    sending = [_sending(medium) for medium in Medium]
    return [
        _clock(),
        *sending,
        _backup(),
        _disk(),
        _desk(),
        _contact(),
        Sign("Version", _version()),
    ]


def _clock() -> Sign:
    if not outages.clock_is_ticking():
        return Sign("Clock", "Stopped.", "Read the server's log, and restart it.")
    if late := Game.objects.filter(due_at__lt=timezone.now() - LATE)[:MAX_COUNTED].count():
        return Sign("Clock", f"Late at {late} tables.", "The server is overloaded: read its log.")
    return Sign("Clock", "Running.")


def _sending(medium: Medium) -> Sign:
    if medium == Medium.MAIL and not settings.SENDS_MAIL:
        return Sign("Mail", "Off. Set EMAIL_URL to send mail.")
    now = timezone.now()
    notices = Notice.objects.filter(medium=medium, ready_at__lte=now)
    waiting = notices[:MAX_COUNTED].count()
    if medium == Medium.MAIL:
        waiting += Letter.objects.all()[:MAX_COUNTED].count()
    state = f"{waiting}{' or more' if waiting >= MAX_COUNTED else ''} waiting."
    failure = Failure.objects.filter(medium=medium).first()
    if failure:
        state += f" The last error, {timesince(failure.at)} ago, was {failure.error}."
    is_failing = failure and not failure.mended and (waiting or medium == Medium.MAIL)
    is_late = notices.filter(due_at__lt=now - LATE).exists()
    return Sign(medium.label, state, CURES[medium] if is_failing or is_late else "")


def _backup() -> Sign:
    at = last_backup.when()
    state = f"{timesince(at)} ago." if at else "None yet."
    is_fresh = at and at > timezone.now() - BACKUP_LASTS
    cure = "Run “zouave backup FILE”, and enable zouave-backup.timer to do so every night."
    return Sign("Last backup", state, "" if is_fresh else cure)


def _disk() -> Sign:
    free = shutil.disk_usage(settings.DATA_DIR).free
    cure = "Move old backups off this disk. When it is full, no move can be saved."
    return Sign("Free disk", f"{filesizeformat(free)}.", cure if free < MIN_FREE_BYTES else "")


def _desk() -> Sign:
    count = moderators.everyone().count()
    cure = "Nobody can rule on their own games, so appoint another: “zouave moderator NAME”."
    return Sign("Moderators", f"{count} in all, superusers included.", cure if count < 2 else "")


def _contact() -> Sign:
    contact = House.read().contact
    cure = "Players are told to ask the host. Give a contact, under “Banner and about”."
    return Sign("Contact", contact or "None.", "" if contact else cure)


@cache
def _version() -> str:
    return version("zouave")
