"""What every page's template is given."""

from functools import partial

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.lobby import invitations
from games.models import Dispute, House, Medium, moderators
from games.notices import outbox


def desk(request: HttpRequest) -> dict[str, object]:
    """For a moderator, the cases that wait. The header counts them."""
    user = getattr(request, "user", None)  # an error page can come before the middleware
    if user and moderators.is_moderator(user):
        return {"waiting_cases": Dispute.objects.open().for_moderator(user.pk), "moderating": True}
    return {}


def house(request: HttpRequest) -> dict[str, object]:
    """The host's words, and a visitor's invitation. These are lazy, so a page that does not use one
    makes no query for it."""
    return {
        "house": SimpleLazyObject(House.read),
        "mail_is_failing": partial(outbox.is_failing, Medium.MAIL),
        "inviter": partial(invitations.inviter, request),
        "too_late": partial(invitations.why_too_late, request),
    }
