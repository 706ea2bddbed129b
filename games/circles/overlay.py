"""What a table says of circles: whether its rematch counts, and the way to one."""

from collections import defaultdict

from django.utils.translation import gettext as _

from games.models import Circle, Membership, Status
from games.play.table import Table
from games.table.signals import Overlay


def overlay(table: Table, **kwargs: object) -> Overlay | None:
    game, players = table.game, [seat.user_id for seat in table.seats]
    if game.status == Status.WAITING and game.follows and game.follows.circle_id:
        invited = game.invitations.filter(removed=False).values_list("user", flat=True)
        counts = game.follows.rematch_counts([*players, *invited])
        return Overlay("circles/table.jinja", {"rematch_counts": counts})
    if not (game.started_at and game.ended_at):
        return None
    context = {
        "members": table.allowed_watchers,
        "rematch_counts": table.allowed_watchers.issuperset(players),
        "offers": _offers(table),
    }
    return Overlay("circles/table.jinja", context)


def _offers(table: Table) -> dict[int, str]:
    """A button's label for each player who can go to the circle that this table was made, or who
    has someone to make one with and is not in one with them all already."""
    game = table.game
    if game.circle_id or (game.evening and game.evening.circle_id) or not table.has_several_people:
        return {}
    circles = defaultdict(set)
    theirs = Membership.objects.welcome().filter(user__in=table.user_ids)
    for circle_id, user_id in theirs.values_list("circle", "user"):
        circles[circle_id].add(user_id)
    if made := Circle.objects.filter(origin=game.first_deal_id).first():
        return dict.fromkeys(circles[made.pk], _("To our circle"))
    return {
        pk: _("Make us a circle")
        for pk in table.user_ids
        if (others := table.invitees_of(pk))
        and not any({pk, *others} <= members for members in circles.values())
    }
