"""Notices of a game in play. They say nothing that the table has not seen."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game, Notice, Seat, Setback, TurnReminder
from games.notices.base import TIME_TO_SEE, Item, NoticeKind, Reader, Urgency
from games.rules.events import Called
from games.words import a_few, tell

from . import deadlines
from .results import Result, place_told
from .table import Table

SHORTEST_PUSH = timedelta(minutes=5)


def rivals_of(user_id: int, game: Game) -> str:
    """The others at a table."""
    return a_few([str(seat) for seat in game.seats.all() if seat.user_id != user_id])


class GameNotice(NoticeKind):
    """News of a game. Its headline can name the `rivals`, and its button leads to the table. By
    default it matters until its player has seen that far."""

    def __init__(self, notice: Notice, reader: Reader) -> None:
        super().__init__(notice, reader)
        assert notice.game
        self.game, self.table = notice.game, Table(notice.game, list(notice.game.seats.all()))
        self.seat = self.table.seat_of(notice.user_id)

    def blanks(self) -> dict[str, object]:
        return {"rivals": rivals_of(self.user.pk, self.game)}

    def path(self) -> str:
        return self.game.get_absolute_url()

    def still_matters(self) -> bool:
        return self.is_unseen and not self.game.void  # a void is told as a ruling

    @property
    def is_unseen(self) -> bool:
        """Whether its player has a seat, and has neither seen the event nor acted since."""
        if self.seat is None or self.notice.was_acted_on:
            return False
        return self.seat.seen_version is None or self.seat.seen_version < self.notice.version

    @property
    def own_seats(self) -> list[Seat]:
        """Its player's seat in each deal."""
        return [seat for seat in self.game.all_seats() if seat.belongs_to(self.user.pk)]


class TurnNotice(GameNotice):
    """News of one turn at a slow table. `reminders` says when to post it."""

    is_news = False
    is_about_turn = True

    @property
    def is_same_turn(self) -> bool:
        seat, turn = self.seat, TurnReminder.objects.filter(game=self.game)
        is_theirs = seat is not None and self.game.awaited == seat.number and seat.is_manned
        return is_theirs and turn.filter(version=self.notice.version).exists()

    @property
    def lasts(self) -> timedelta:
        deadline = self.game.deadline
        return max(deadline - timezone.now(), SHORTEST_PUSH) if deadline else super().lasts

    @property
    def warning(self) -> str:
        return self.seat.warning if self.seat else ""

    @property
    def time_left(self) -> str:
        if (deadline := self.game.deadline) is None:
            return _("There is no deadline.")
        # Translators: A date in Django's format, as in "Sun 3 Jan, 18:30 CET".
        until = format_date(deadline.astimezone(self.user.zone), _("D j M, H:i T"))
        blanks = {"duration": timeuntil(deadline), "date": until}
        return _("You have %(duration)s left, until %(date)s.") % blanks


class Turn(TurnNotice):
    code = "turn"
    urgency = Urgency.TURN

    def still_matters(self) -> bool:
        return self.is_unseen and self.is_same_turn

    def words(self) -> Item:
        detail = " ".join(filter(None, (self.time_left, self.warning, self._talk_waiting())))
        # Translators: The rivals are a list of names, such as "Ann, Ben and 2 others".
        return self.item(_("Your turn in your game with %(rivals)s"), detail, _("Take your turn"))

    def headline_of_several(self, count: int) -> str:
        headline = ngettext("Your turn in %(count)d game", "Your turn in %(count)d games", count)
        return headline % {"count": count}

    def _talk_waiting(self) -> str:
        seat = self.seat and self.seat.at_first_deal()
        count = seat.game.messages.unread(self.user.pk, seat.read_up_to).count() if seat else 0
        waiting = ngettext(
            "%(count)d unread message waits there.", "%(count)d unread messages wait there.", count
        )
        return waiting % {"count": count} if count else ""


class Deadline(TurnNotice):
    code = "deadline"
    urgency = Urgency.DEADLINE
    is_urgent = True

    def still_matters(self) -> bool:
        return self.is_same_turn and deadlines.is_near(self.game)

    def words(self) -> Item:
        cost = self.warning or _("Then the clock plays for you.")
        headline = _("Time is running out in your game with %(rivals)s")
        return self.item(headline, f"{self.time_left} {cost}", _("Take your turn"))

    def headline_of_several(self, count: int) -> str:
        return ngettext(
            "Time is running out in %(count)d game", "Time is running out in %(count)d games", count
        ) % {"count": count}


class Caught(GameNotice):
    code = "zouaved"
    urgency = Urgency.SETBACK

    @classmethod
    def post(cls, table: Table, call: Called) -> None:
        seat = table.seats[call.zouaved]
        # Whoever makes a false call is there to hear of it.
        if call.finding and table.has_several_people and seat.user_id and not seat.left:
            cls.send_to([seat.user_id], game=table.game, wait=TIME_TO_SEE)

    def words(self) -> Item:
        headline = _("You were caught in your game with %(rivals)s")
        return self.item(headline, self.game.labelled(self._call()), _("See what happened"))

    def _call(self) -> str:
        notice, table = self.notice, self.table
        if notice.is_on_site:  # finding the call means replaying, too slow for the home page
            return _("%(name)s caught you.") % {"name": table.seats[notice.mover or 0]}
        call = next(c for c in table.position.calls if c.action == notice.version - 1)
        return tell(call, table.names, call.zouaved)


class LaidByTheClock(GameNotice):
    code = "clock"
    is_sent = False  # whoever misses a turn has been sent two notices of it already

    @classmethod
    def post(cls, seat: Seat) -> None:
        assert seat.user_id
        cls.send_to([seat.user_id], game=seat.game)

    def words(self) -> Item:
        headline = _("The clock played for you in your game with %(rivals)s")
        detail = self.game.labelled(str(Setback.CARD.label))
        return self.item(headline, detail, _("See what happened"))


class Forfeit(GameNotice):
    code = "forfeit"
    urgency = Urgency.SETBACK

    @classmethod
    def post(cls, seat: Seat) -> None:
        assert seat.user_id
        cls.send_to([seat.user_id], game=seat.game)

    def words(self) -> Item:
        headline = _("You forfeited your game with %(rivals)s")
        return self.item(headline, _("Your time ran out, so you have left it."), _("See the table"))


class StandIn(GameNotice):
    code = "stand-in"
    urgency = Urgency.SETBACK
    is_news = False

    @classmethod
    def post(cls, seat: Seat) -> None:
        assert seat.user_id
        # One notice does for all of a game's deals, and so does one return.
        if not seat.in_every_deal().filter(ended_at=None, stand_in=True).exists():
            cls.send_to([seat.user_id], game=seat.game)

    def still_matters(self) -> bool:
        return any(seat.stand_in and not (seat.left or seat.ended_at) for seat in self.own_seats)

    def words(self) -> Item:
        return self.item(
            _("A stand-in has your seat in your game with %(rivals)s"),
            _("You missed three turns in a row. Open the table, and the seat is yours again."),
            _("Take your seat back"),
        )


class WentOut(GameNotice):
    code = "went-out"
    shown_by = "its deal"

    @classmethod
    def post(cls, table: Table, seat: Seat) -> None:
        goes_on = table.position.order is None
        if goes_on and table.has_several_people and seat.user_id and not seat.left:
            cls.send_to([seat.user_id], game=table.game, wait=TIME_TO_SEE)

    def still_matters(self) -> bool:
        return self.table.is_playing

    def words(self) -> Item:
        place = self.table.place_of(self.seat)
        assert place
        if place == 1 and not self.game.has_several_deals:
            headline, detail = _("You win your game with %(rivals)s"), _("The others play on.")
        else:
            headline = _("You are out of cards in your game with %(rivals)s")
            detail = place_told(self.game, place)
        return self.item(headline, detail, _("See the result"))


class Ended(GameNotice):
    code = "ended"
    shown_by = "any deal"

    @classmethod
    def post(cls, table: Table) -> None:
        if table.has_several_people and table.game.is_wholly_over and not table.game.void:
            cls.send_to(table.user_ids, game=table.game, wait=TIME_TO_SEE)

    def words(self) -> Item:
        if self.table.was_stood_up(self.seat):
            headline = _("%(rivals)s never played a card")
            detail = _("The game is over, and you lose nothing.")
            return self.item(headline, detail, _("Look again"), reverse("find_opponent"))
        headline = _("Play has ended in your game with %(rivals)s")
        result = Result(self.game.all_seats()).told(self.user.pk)
        return self.item(headline, result, _("See the result"))
