"""A circle that meets: one table for all who are in the room."""

from django.utils.translation import gettext as _

from games import limits
from games.lobby import opening, seating
from games.models import Circle, Evening, Game, Pace, Status
from games.rules.cards import max_seats
from games.words import Refused
from zouave_site.accounts.models import User

from . import members, notices


def gathering(circle: Circle) -> Game | None:
    """The table of this kind that is open to its members, if there is one."""
    waiting = Game.objects.filter(evening__circle=circle, status=Status.WAITING)
    return waiting.select_related("host").order_by("created_at").last()


def play(circle: Circle, user: User) -> Game:
    """Open the table and tell the members, or sit at the one that another of them has opened."""
    with members.editing(circle):
        if not circle.memberships.joined().filter(user=user).exists():
            raise Refused(_("You are not in this circle."))
        if (game := gathering(circle)) is None:
            limits.INVITATIONS.spend(user.pk)
            size = Game.DeckSize.FULL
            game = Game(host=user, pace=Pace.NONE, deck_size=size, seat_count=max_seats(size))
            game.evening = Evening.objects.create(circle=circle)
            game = opening.open_table(game)
            notices.Gathering.post(circle, game)
    seating.join(game.pk, user)  # only now, since a game must never be locked while a circle is
    return game
