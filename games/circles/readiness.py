"""Why a round would leave out a member who wants to be dealt in."""

from collections import defaultdict
from collections.abc import Collection

from games.lobby.seating import has_room_for_a_table
from games.models import Membership, Seat
from games.state import history
from zouave_site.accounts.models import User

LeftOut = Membership.LeftOut

MAX_IN_PLAY = 3  # of the circle's games in which a member still holds cards


def hindrances(user: User, circle_ids: Collection[int]) -> dict[int, str]:
    """By circle, for those in which there is one. The round and the pages both ask here."""
    if not circle_ids:
        return {}
    if user.is_on_holiday:
        return dict.fromkeys(circle_ids, LeftOut.HOLIDAY)
    if not has_room_for_a_table(user):
        return dict.fromkeys(circle_ids, LeftOut.NO_ROOM)
    seats = defaultdict(list)
    playing = user.seats.filter(ended_at=None, left=False, game__circle__in=circle_ids)
    for seat in playing.select_related("game"):
        seats[seat.game.circle_id].append(seat)
    return {pk: LeftOut.BUSY for pk in circle_ids if _is_busy(seats[pk])}


def _is_busy(seats: list[Seat]) -> bool:
    # Counting the seats first spares most players any replay.
    return len(seats) >= MAX_IN_PLAY and sum(map(_holds_cards, seats)) >= MAX_IN_PLAY


def _holds_cards(seat: Seat) -> bool:
    return seat.number in history.moment_at(seat.game, seat.game.version).position.contenders
