"""The audit trail, which is the admin's own log."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet

from zouave_site.accounts.models import User


def note(moderator: User, subject: Model, what: str, reason: str) -> None:
    LogEntry.objects.log_actions(moderator.pk, [subject], CHANGE, f"{what}: {reason}")


def about(subject: Model) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(subject)
    return LogEntry.objects.filter(content_type=kind, object_id=str(subject.pk))
