"""Who sits in a seat, as the felt shows them."""

from dataclasses import dataclass

from games.models import Seat
from games.policy import looks
from games.state.table import Table
from zouave_site.accounts import names
from zouave_site.accounts.models import ExtraTime

EXTRA_TIME_NOTES = {ExtraTime.TRIPLE: "triple time", ExtraTime.UNTIMED: "untimed"}


@dataclass(frozen=True, slots=True)
class Sitter:
    name: str
    portrait: str  # its id in static/img/art.svg
    note: str = ""  # "stand-in", "on holiday"
    in_fez: bool = False

    def __str__(self) -> str:
        return names.isolated(self.name)


def sitters_at(table: Table) -> tuple[Sitter, ...]:
    return tuple(
        Sitter(seat.name, portrait_of(seat), _note(table, seat), _wears_fez(table, seat))
        for seat in table.seats
    )


def portrait_of(seat: Seat) -> str:
    if seat.user:
        return f"portrait-{seat.user.portrait_shown}"
    return f"bot-{names.BOTS.index(seat.bot_name)}"


def _wears_fez(table: Table, seat: Seat) -> bool:
    return not seat.is_bot and seat.user_id == table.fez_wearer


def _note(table: Table, seat: Seat) -> str:
    if seat.stand_in and not seat.is_bot:
        return "left" if seat.left else "stand-in"
    if not table.is_playing:
        return ""
    if seat.user and seat.user.is_on_holiday and table.game.kind.pauses_for_holidays:
        return "on holiday"
    return EXTRA_TIME_NOTES.get(looks.extra_time(table, seat), "")
