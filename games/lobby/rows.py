"""A game as one row of a list: on the home page, a circle's page or a profile."""

from dataclasses import dataclass

from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.drawing.engine import draw_time
from games.drawing.setup import draw_setup, seconds_a_card
from games.models import Game, Seat, Status


@dataclass(frozen=True)
class Row:
    others: list[Seat]  # whose names head the row
    labels: list[str]  # how the game stands; those with markup are safe strings


def row_for(game: Game, seat: Seat | None, viewer_id: int | None, *, is_kept: bool = False) -> Row:
    """The game as seen from `seat`, or from outside. Prefetch its seats and their users."""
    others = [other for other in game.seats.all() if other != seat]
    labels: list[str] = []
    if seat and game.circle:
        labels.append(_isolated(str(game.circle)))
    if is_kept:
        labels.append(_warning(_("A seat is kept for you")))
    return Row(others, labels + _state(game, seat, others, viewer_id))


def _state(game: Game, seat: Seat | None, others: list[Seat], viewer_id: int | None) -> list[str]:
    if game.status == Status.WAITING:
        return _waiting(game, others)
    if game.ended_at:
        return [*_result(game, seat, others), draw_time(game.ended_at)]
    if seat and seat.left:
        left = _("You ran out of time, and left") if seat.is_out_of_lapses else _("You left")
        return [left, _("the others play on")]
    if seat and seat.stand_in:
        return [_("A stand-in has your seat until you open the table")]
    return _playing(game, seat, others, viewer_id)


def _waiting(game: Game, others: list[Seat]) -> list[str]:
    labels = [_("Rematch")] if game.follows_id else []
    taken = {"taken": len(game.seats.all()), "seats": game.seat_count}
    labels += [_("%(taken)d of %(seats)d seats taken") % taken, draw_setup(game)]
    if game.kind.pauses_for_holidays:
        for user in (other.user for other in others):
            if user and user.is_on_holiday:
                until = format_date(timezone.localtime(user.holiday_until), _("j F"))
                away = _("%(name)s is on holiday until %(date)s")
                labels.append(_fill_in(away, name=_isolated(user.username), date=until))
    return labels


def _result(game: Game, seat: Seat | None, others: list[Seat]) -> list[str]:
    if game.void:
        # Translators: A game that a moderator has annulled.
        return [_("Void")]
    if seat is None:
        return [_("%(name)s won") % {"name": other} for other in others if other.place == 1]
    if seat.place == 1:
        return [_("Won")]
    if seat.place == game.seat_count:
        return [pgettext("came last", "Zouaved")]
    return [_("Place %(place)s of %(seats)s") % {"place": seat.place, "seats": game.seat_count}]


def _playing(game: Game, seat: Seat | None, others: list[Seat], viewer_id: int | None) -> list[str]:
    labels = [_to_play(other, viewer_id) for other in others if other.number == game.awaited]
    if game.deadline:
        labels.append(_fill_in(_("Due %(time)s"), time=draw_time(game.deadline)))
    else:
        labels.append(_("No deadline"))
    if game.kind.has_looks:  # its count is left out, since extra time can lengthen it
        labels.append(_("One look at each turn"))
    elif game.snap:
        labels.append(seconds_a_card(game.snap))
    if seat and seat.number == game.awaited and seat.warning:
        labels.append(_warning(seat.warning))
    return labels


def _to_play(seat: Seat, viewer_id: int | None) -> str:
    if viewer_id and seat.user_id == viewer_id:
        return _warning(_("Your turn"))
    return _fill_in(_("%(name)s to play"), name=_isolated(seat.name))


def _isolated(name: str) -> SafeString:
    return format_html("<bdi>{}</bdi>", name)


def _warning(text: str) -> SafeString:
    return format_html('<em class="warning">{}</em>', text)


def _fill_in(label: str, **blanks: str) -> SafeString:
    """Like `format_html`, for gettext's blanks."""
    escaped = {name: conditional_escape(value) for name, value in blanks.items()}
    return SafeString(escape(label) % escaped)
