"""What an ending says of circles: the points that it gave, and the way to one."""

from collections import defaultdict

from django.utils.translation import gettext as _

from games.models import Circle, Membership, Score, Season
from games.play.table import Table
from games.table.signals import Overlay


def overlay(table: Table, **kwargs: object) -> Overlay | None:
    game = table.game
    if not (game.started_at and game.ended_at):
        return None
    season = game.season_id and Season.objects.filter(number__gt=0, pk=game.season_id).first()
    scores = Score.objects.filter(game=game.first_deal_id).exclude(points=None)
    context = {
        "members": table.allowed_watchers,
        "offers": _offers(table),
        "season": season,
        "is_crowned": season and season.champions.exists(),
        "scores_of": {score.user_id: score for score in scores} if season else {},
    }
    return Overlay("circles/table.jinja", context, viewers=table.allowed_watchers)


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
