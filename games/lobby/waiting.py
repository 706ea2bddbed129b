"""A table whose game has not begun: it waits for players, or was called off. And the way from a
game with strangers to the next."""

from django.conf import settings
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy
from django_stubs_ext import StrPromise

from games import words
from games.models import Game, Seat, Status, Strength
from games.notices import reach
from games.play.table import Table
from games.rules.cards import CARDS
from games.table.engine import draw, url
from games.table.signals import Overlay

from .setup import describe_terms

WHY_CALLED_OFF: dict[str, StrPromise] = {
    Game.CalledOff.CANCELLED: gettext_lazy("Its host cancelled it."),
    Game.CalledOff.HOST_GONE: gettext_lazy("Its host is no longer at it."),
    Game.CalledOff.NOBODY_LEFT: gettext_lazy("It was a rematch, and had nobody left to wait for."),
    Game.CalledOff.EXPIRED: gettext_lazy("Its game did not begin in time."),
}
STRENGTHS: dict[str, StrPromise] = {
    Strength.RECRUIT: pgettext_lazy("beside a bot's name", "recruit"),
    Strength.CORPORAL: pgettext_lazy("beside a bot's name", "corporal"),
    Strength.VETERAN: pgettext_lazy("beside a bot's name", "veteran"),
}


def overlay(table: Table, **kwargs: object) -> Overlay | None:
    game = table.game
    if game.was_called_off:
        why = WHY_CALLED_OFF.get(game.called_off_because) or _("Its game never began.")
        context = {"why": _("A moderator voided it.") if game.void else why}
        return Overlay("lobby/called_off.jinja", context, viewers=[game.host_id])
    if game.status == Status.OVER and game.listed and table.has_several_people:
        return Overlay("lobby/ending.jinja", {"was_stood_up": table.was_stood_up})
    if game.status != Status.WAITING:
        return None
    waiting = WaitingTable(table)
    template = "lobby/search.jinja" if game.is_a_search else "lobby/waiting.jinja"
    return Overlay(template, {"waiting": waiting}, viewers=waiting.invitations)


class WaitingTable:
    """What `lobby/waiting.jinja` shows all viewers. It makes its queries when it is created."""

    def __init__(self, table: Table) -> None:
        self._game = game = table.game
        self.seats, self.absent = table.seats, table.absent
        self.host = table.seat_of(game.host_id)
        self.is_rated = table.is_for_rating
        self.terms = describe_terms(table)
        self.address = settings.SITE_URL + url("table", game.pk)
        self.invitations = {one.user_id: one for one in game.invitations.select_related("user")}
        self.kept_for = [
            invitation.user
            for invitation in self.invitations.values()
            if not invitation.removed and invitation.user_id not in table.user_ids
        ]
        self.is_in_reach = game.is_a_search and bool(reach.reachable([game.host_id]))
        self.can_be_told = reach.is_possible()
        self.vacancies = game.seat_count - len(table.seats)

    @property
    def has_room(self) -> bool:
        """Whether it has an empty seat that is kept for nobody."""
        return self.vacancies > len(self.kept_for)

    @property
    def inviter(self) -> SafeString:
        assert self.host
        return draw_inviter(self.host.portrait)

    def prompt(self, viewer: Seat | None) -> str:
        """Whom the table is waiting for."""
        game, count = self._game, self.vacancies
        absent = [str(seat) for seat in self.absent if seat != viewer]
        if not game.kind.counts_heads:
            if viewer == self.host:
                return _("Start when everyone is in")
            return _("%(name)s starts when everyone is in") % {"name": self.host}
        if not count and absent:
            return _("Waiting for %(names)s to be here") % {"names": words.listed(absent)}
        if not count:
            return _("The game is about to begin")
        if game.follows_id:
            return ngettext(
                "A rematch, waiting for %(count)d more player",
                "A rematch, waiting for %(count)d more players",
                count,
            ) % {"count": count}
        return ngettext(
            "Waiting for %(count)d more player", "Waiting for %(count)d more players", count
        ) % {"count": count}

    def note(self, seat: Seat) -> str:
        """What is written beside a player's name."""
        if seat.user is None:
            return str(STRENGTHS[seat.strength])
        is_host = seat == self.host
        until = seat.user.holiday_until if seat.user.is_on_holiday else None
        if until and self._game.kind.pauses_for_holidays:
            note = _("host on holiday until %(day)s") if is_host else _("on holiday until %(day)s")
            return note % {"day": words.day_and_month(until)}
        return pgettext("beside a player's name", "host") if is_host else ""


def draw_inviter(portrait: str) -> SafeString:
    return draw("lobby/inviter.jinja", name=portrait, cards=[CARDS[n] for n in ("5S", "6H", "7S")])
