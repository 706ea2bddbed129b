"""Who sits in a seat, as the felt shows them."""

from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy

from games.models import Seat
from games.play import looks
from games.play.table import Table
from zouave_site.accounts import names
from zouave_site.accounts.models import ExtraTime

MAX_SEATS_UNCROWDED = 6


class Note(TextChoices):
    """What is written under a seat."""

    OUT = "out", pgettext_lazy("under a seat", "out")
    BOT = "bot", pgettext_lazy("under a seat", "bot")
    LEFT = "left", pgettext_lazy("has left the game", "left")
    STAND_IN = "stand_in", pgettext_lazy("under a seat", "stand-in")
    ON_HOLIDAY = "on_holiday", pgettext_lazy("under a seat", "on holiday")
    TRIPLE_TIME = "triple_time", pgettext_lazy("under a seat", "triple time")
    UNTIMED = "untimed", pgettext_lazy("under a seat", "untimed")


EXTRA_TIME_NOTES = {ExtraTime.TRIPLE: Note.TRIPLE_TIME, ExtraTime.UNTIMED: Note.UNTIMED}


@dataclass(frozen=True, slots=True)
class Sitter:
    name: str
    portrait: str  # its id in static/img/art.svg
    note: Note | None = None
    in_fez: bool = False
    short_name: str = ""  # a bot's, where its title would leave no room for it

    def __str__(self) -> str:
        return names.isolated(self.name)


def sitters_at(table: Table) -> tuple[Sitter, ...]:
    return tuple(
        Sitter(seat.name, seat.portrait, Note.BOT, short_name=seat.bot_name)
        if seat.is_bot and len(table.seats) > MAX_SEATS_UNCROWDED
        else Sitter(seat.name, seat.portrait, _note(table, seat), _wears_fez(table, seat))
        for seat in table.seats
    )


def _wears_fez(table: Table, seat: Seat) -> bool:
    return not seat.is_bot and seat.user_id in table.fez_wearers


def _note(table: Table, seat: Seat) -> Note | None:
    if seat.stand_in and not seat.is_bot:
        return Note.LEFT if seat.left else Note.STAND_IN
    if not table.is_playing:
        return None
    if seat.user and seat.user.is_on_holiday and table.game.kind.pauses_for_holidays:
        return Note.ON_HOLIDAY
    return EXTRA_TIME_NOTES.get(looks.extra_time(table, seat))
