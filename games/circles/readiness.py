"""Why a round would leave out a member who wants to be dealt in."""

from collections import defaultdict
from collections.abc import Collection

from django.utils.translation import gettext as _

from games.lobby.seating import has_room_for_a_table
from games.models import Membership
from zouave_site.accounts.models import User

LeftOut = Membership.LeftOut

MAX_IN_PLAY = 3  # of the circle's games in which a member still holds cards, with a match as one


def hindrances(user: User, circle_ids: Collection[int]) -> dict[int, str]:
    """What would keep this player out of a round, by circle id. Other circles are omitted."""
    if not circle_ids:
        return {}
    if user.is_on_holiday:
        return dict.fromkeys(circle_ids, LeftOut.HOLIDAY)
    if not has_room_for_a_table(user):
        return dict.fromkeys(circle_ids, LeftOut.NO_ROOM)
    in_play = defaultdict(set)
    playing = user.seats.filter(ended_at=None, left=False, game__circle__in=circle_ids)
    # A final, a rematch and a game that has outlasted its season keep nobody out.
    playing = playing.filter(game__round__isnull=False, game__is_for_fun=False)
    for seat in playing.select_related("game").order_by():
        if seat.game.is_still_in(seat.number):
            in_play[seat.game.circle_id].add(seat.game.first_deal_id)
    return {pk: LeftOut.BUSY for pk in circle_ids if len(in_play[pk]) >= MAX_IN_PLAY}


def explain(membership: Membership, hindrance: str | None) -> str:
    """Tell a member why rounds leave them out. Empty if they do not."""
    if not membership.dealt_in:
        return _("You are sitting out.")
    match hindrance:
        case LeftOut.HOLIDAY:
            return _("Rounds leave you out while you are on holiday.")
        case LeftOut.BUSY:
            return _("Rounds leave you out while you hold cards in three of this circle's games.")
        case LeftOut.NO_ROOM:
            return _("Rounds leave you out while you sit at as many tables as a player can.")
    if membership.left_out == LeftOut.NO_SEAT:
        return _("The last round had no seat for you. The next will try again.")
    return ""
