from collections.abc import Sequence

from django import template

from games.models import Device, Game, Seat, Status
from games.notices import push_service, reach

register = template.Library()


@register.simple_tag
def out_of_reach(game: Game, seats: Sequence[Seat], viewer: Seat | None) -> list[Seat]:
    """For a player at a slow table: the people there whom no notice can reach."""
    if viewer is None or viewer.left or not game.kind.sends_reminders or game.status == Status.OVER:
        return []
    named = (seat for seat in seats if seat.user and not seat.user.is_guest)
    people = {seat.user_id: seat for seat in named if seat.user_id and not seat.left}
    reached = reach.reachable(list(people))
    return [seat for user_id, seat in people.items() if user_id not in reached]


@register.filter
def without(seats: Sequence[Seat], seat: Seat | None) -> list[Seat]:
    return [other for other in seats if other != seat]


@register.simple_tag
def push_key() -> str:
    return push_service.public_key()


@register.simple_tag(takes_context=True)
def this_device(context: template.RequestContext) -> Device | None:
    return Device.objects.filter(session=context.request.session.session_key).first()
