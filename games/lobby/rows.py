"""A game as one row of a list: on the home page, a circle's page or a profile."""

from dataclasses import dataclass

from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.drawing.engine import draw_time
from games.drawing.setup import draw_setup
from games.models import Game, Seat, Status

from . import commentary
from .faces import Faces, faces_of


@dataclass(frozen=True)
class Row:
    others: list[Seat]  # whose names head the row
    faces: Faces
    labels: list[str]  # whom the game waits for, or its result; those with markup are safe strings
    lead: str = ""
    news: str = ""


def row_for(game: Game, seat: Seat | None, viewer_id: int | None, *, is_kept: bool = False) -> Row:
    """The game as seen from `seat`, or from outside. Prefetch its seats and their users."""
    others = [other for other in game.seats.all() if other != seat]
    others.sort(key=lambda other: other.is_bot)  # a crowd's last names are cut off
    labels: list[str] = [_warning(_("A seat is kept for you"))] if is_kept else []
    labels += _state(game, seat, others, viewer_id)
    if seat and game.circle:
        labels.append(_isolated(str(game.circle)))
    return Row(others, faces_of(others or game.seats.all()), labels, *_story(game, viewer_id))


def _story(game: Game, viewer_id: int | None) -> tuple[str, str]:
    """Who is ahead, and the last news."""
    if game.status != Status.PLAYING or not game.standing:
        return "", ""
    seats, news = list(game.seats.all()), game.standing["news"]
    you = next((seat for seat in seats if viewer_id and seat.user_id == viewer_id), None)
    told = commentary.tell(news, seats, you) if news else ""
    cards = game.standing["cards"]
    is_as_dealt = sum(cards) == game.deck_size - 1 and max(cards) - min(cards) <= 1
    return "" if is_as_dealt else commentary.lead(game.standing, seats, you), told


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
    if game.is_live:  # its seconds would be gone before they were read
        labels.append(pgettext("a game that is played at one time", "Live"))
    else:
        labels.append(commentary.time_left(game.deadline) if game.deadline else _("No deadline"))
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
