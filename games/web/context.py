from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.access import moderators
from games.models import Dispute, House


def desk(request: HttpRequest) -> dict[str, object]:
    """For a moderator, the cases that wait. The header counts them."""
    user = getattr(request, "user", None)  # an error page can come before the middleware
    if user and moderators.is_moderator(user):
        return {"waiting_cases": Dispute.objects.open().for_moderator(user.pk), "moderating": True}
    return {}


def house(request: HttpRequest) -> dict[str, object]:
    return {"house": SimpleLazyObject(House.read)}
