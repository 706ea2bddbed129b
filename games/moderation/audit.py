"""The audit trail, which is the admin's own log."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import translation
from django.utils.functional import Promise

from games.models import Dispute
from zouave_site.accounts.models import User

RESET_LINK = "Reset link"


def note(moderator: User, subject: Model, what: str | Promise, reason: str) -> None:
    """Add to the trail, in English whatever the moderator's language."""
    with translation.override(None):
        LogEntry.objects.log_actions(moderator.pk, [subject], CHANGE, f"{what}: {reason}")


def visible_to(moderator_id: int) -> QuerySet[LogEntry]:
    """Leaves out the rulings on cases that this moderator may not see, since they quote them."""
    theirs = Dispute.objects.for_moderator(moderator_id).values(key=Cast("pk", TextField()))
    is_ruling = Q(content_type=ContentType.objects.get_for_model(Dispute))
    return LogEntry.objects.filter(~is_ruling | Q(object_id__in=theirs))


def about(subject: Model) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(subject)
    return LogEntry.objects.filter(content_type=kind, object_id=str(subject.pk)).order_by("-pk")
