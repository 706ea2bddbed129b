"""News of a game, from its invitation to its result."""

from django.utils.dateformat import format as format_date
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import words
from games.matches.scoreboard import Scoreboard, result_of
from games.models import Game, Notice, Pace, Seat, Setback
from games.play.table import Table
from zouave_site.accounts.models import User

from .item import Item
from .rivals import rivals_of

Kind = Notice.Kind


def tell(notice: Notice, table: Table) -> Item:
    game, seat = table.game, table.seat_of(notice.user_id)
    match notice.kind:
        case Kind.TURN:
            # Translators: The rivals are a list of names, such as "Ann, Ben and 2 others".
            headline = _("Your turn in your game with %(rivals)s")
            detail = _sentences(_time_left(game, notice.user), _warning(seat), _talk_waiting(seat))
            button = _("Take your turn")
        case Kind.DEADLINE:
            headline = _("Time is running out in your game with %(rivals)s")
            cost = _warning(seat) or _("Then the clock plays for you.")
            detail = _sentences(_time_left(game, notice.user), cost)
            button = _("Take your turn")
        case Kind.FORFEIT:
            headline = _("You forfeited your game with %(rivals)s")
            detail = _("Your time ran out, so you have left it.")
            button = _("See the table")
        case Kind.STAND_IN:
            headline = _("A stand-in has your seat in your game with %(rivals)s")
            detail = _(
                "You missed three turns in a row. Open the table, and the seat is yours again."
            )
            button = _("Take your seat back")
        case Kind.READY:
            headline = _("Every seat is taken in your game with %(rivals)s")
            detail = _("It is a live game, so it begins once you are all there.")
            button = _("Go to the table")
        case Kind.ZOUAVED:
            headline = _("You were caught in your game with %(rivals)s")
            detail = game.labelled(_call(notice, table))
            button = _("See what happened")
        case Kind.CLOCK:
            headline = _("The clock played for you in your game with %(rivals)s")
            detail = game.labelled(str(Setback.CARD.label))
            button = _("See what happened")
        case Kind.INVITED:
            return _invitation(notice, game)
        case Kind.GATHERING:
            blanks = {"name": game.host, "circle": game.evening and game.evening.circle}
            headline = _("“%(circle)s” is playing together now") % blanks
            detail = _("%(name)s has opened a table. Sit down before it begins.") % blanks
            return Item(notice, headline, detail, _("Take a seat"), game.get_absolute_url())
        case Kind.BEGAN:
            headline = _("Play has begun in your game with %(rivals)s")
            detail = _sentences(_dealt(game), _time_for_a_turn(Pace(game.pace)))
            button = _("Go to the table")
        case _:
            headline = _("Play has ended in your game with %(rivals)s")
            detail = result_of(table.seats, Scoreboard.prefetched(game)).told(notice.user_id)
            button = _("See the result")
    headline %= {"rivals": rivals_of(notice.user_id, table)}
    return Item(notice, headline, detail, button, game.get_absolute_url())


def _invitation(notice: Notice, game: Game) -> Item:
    if game.follows_id:
        headline = _("%(name)s asks for a rematch") % {"name": game.host}
    else:
        headline = _("%(name)s invites you to a game") % {"name": game.host}
    detail = _("Your seat is kept for you.")
    return Item(notice, headline, detail, _("Take your seat"), game.get_absolute_url())


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _dealt(game: Game) -> str:
    return _("Three deals are dealt at once.") if game.match_id else _("The cards are dealt.")


def _warning(seat: Seat | None) -> str:
    return seat.warning if seat else ""


def _talk_waiting(seat: Seat | None) -> str:
    if not (seat and seat.user_id):
        return ""
    reader = seat.at_first_deal()
    count = reader.game.messages.unread(seat.user_id, reader.read_up_to).count()
    if not count:
        return ""
    return ngettext(
        "%(count)d unread message waits there.", "%(count)d unread messages wait there.", count
    ) % {"count": count}


def _time_left(game: Game, user: User) -> str:
    if game.deadline is None:
        return _("There is no deadline.")
    # Translators: A date in Django's format, as in "Sun 3 Jan, 18:30 CET".
    until = format_date(game.deadline.astimezone(user.zone), _("D j M, H:i T"))
    blanks = {"duration": timeuntil(game.deadline), "date": until}
    return _("You have %(duration)s left, until %(date)s.") % blanks


def _time_for_a_turn(pace: Pace) -> str:
    if pace == Pace.NONE:
        return _("There is no clock.")
    if count := pace.duration.days:
        sentence = ngettext(
            "Each turn may take %(count)d day.", "Each turn may take %(count)d days.", count
        )
    else:
        count = pace.duration.seconds
        sentence = ngettext(
            "Each turn may take %(count)d second.", "Each turn may take %(count)d seconds.", count
        )
    return sentence % {"count": count}


def _call(notice: Notice, table: Table) -> str:
    if notice.is_on_site:  # finding the call means replaying the game, too slow for the home page
        caller = table.seats[vars(notice)["mover"]]  # as `relevance.sift` annotates it
        return _("%(name)s caught you.") % {"name": caller}
    call = next(c for c in table.position.calls if c.action == notice.version - 1)
    return words.tell(call, table.names, call.zouaved)
