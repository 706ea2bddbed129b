"""Another game for the same players."""

from django.forms import model_to_dict
from django.utils.translation import gettext as _

from games import limits
from games.models import Evening, Game, Invitation, Seat
from games.models.kinds import KEPT_BY_A_REMATCH
from games.play import writer
from games.play.table import Table
from games.rooms import evenings
from games.rules.cards import max_seats
from games.table import publishing
from games.words import Refused
from zouave_site.accounts.models import User

from . import notices
from .dealing import SETUP
from .opening import open_table
from .seating import begin_or_wait, join, seat_bot


def rematch(game_id: str, user: User, *, at_once: bool = True) -> Game:
    """Open a table for the same players, or join the one that another of them has opened. In one
    room the cards are dealt `at_once`, or else the table waits for newcomers."""
    with writer.editing(Game.objects.get(pk=game_id).first_deal_id) as last:
        if not last.seat_of(user.pk) or not last.game.is_wholly_over:
            raise Refused(_("Only the players of a finished game can ask for a rematch."))
        if not last.game.kind.has_rematch:
            raise Refused(_("This game has no rematch."))
        game = Game.objects.filter(follows=last.game).first()
        if game is None and last.game.evening and not Evening.is_over_after(last.game):
            game = evenings.go_on(last, user, at_once=at_once)
        game = game or _open(last, user)
    join(game.pk, user)  # only now, so that the two games are never locked together
    return game


def _open(last: Table, host: User) -> Game:
    invited = last.invitees_of(host.pk)
    bots = [Seat.for_bot(s.bot_number, s.strength) for s in last.seats if s.bot_number is not None]
    if not invited and not bots:
        raise Refused(_("Nobody from this game can play a rematch with you. Open a new table."))
    limits.NEW_TABLES.spend(host.pk)
    same = model_to_dict(last.game, [*SETUP, *KEPT_BY_A_REMATCH])
    seat_count = 1 + len(invited) + len(bots)
    game = Game(host=host, follows=last.game, seat_count=seat_count, **same)
    if last.game.evening:  # a new one, for whoever is in the room this time
        game.evening = Evening.objects.create(circle=last.game.evening.circle)
        game.seat_count = max_seats(game.deck_size)
    game = open_table(game, strength=last.game.bot_strength)
    with writer.editing(game.pk) as table:
        for bot in bots:
            seat_bot(table, bot)
        Invitation.objects.bulk_create(Invitation(game=game, user_id=pk) for pk in invited)
        begin_or_wait(table, host)
    notices.Invited.post(game, invited)
    publishing.refresh_homes(invited)
    return game
