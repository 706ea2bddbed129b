"""A table whose game has not begun: it waits for players, or was called off."""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy
from django_stubs_ext import StrPromise

from games import words
from games.models import Game, Invitation, Seat, Status, Strength
from games.play.table import Table
from games.rooms.overlay import Score, Screens, new_host, score_at, tell_of_host
from games.rules.cards import CARDS
from games.table.ending import InCircle
from games.table.engine import draw, url
from games.table.parts import Page
from games.table.sitters import portrait_of

from .setup import describe_setup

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


@dataclass(frozen=True)
class Chair:
    id: int
    name: str
    portrait: str
    note: str
    is_absent: bool
    remove_at: str  # an address, if the viewer may remove this player


@dataclass(frozen=True)
class EmptyChair:
    kept_for: str = ""
    is_viewers: bool = False


@dataclass(frozen=True)
class Welcome:
    """Whether the viewer can take a seat."""

    is_invited: bool
    was_removed: bool
    may_join: bool


@dataclass(frozen=True)
class Host:
    may_fill: bool
    may_start: bool
    screens: Screens | None


@dataclass(frozen=True, kw_only=True)
class UnbegunFrame:
    page: Page
    status: str
    viewer: int | None


@dataclass(frozen=True, kw_only=True)
class CalledOffFrame(UnbegunFrame):
    why: str


@dataclass(frozen=True, kw_only=True)
class WaitingFrame(UnbegunFrame):
    game_id: str
    is_gathering: bool  # it has no number of seats to fill
    score: Score | None  # of the evening so far
    prompt: str
    setup: str
    caveat: str  # about that set-up
    circle_note: str
    chairs: list[Chair]
    empty_chairs: list[EmptyChair]
    address: str
    expires_at: datetime | None
    welcome: Welcome
    inviter: SafeString | None  # the host's picture, if the viewer can take a seat
    invitation: str  # who invites them, unless the prompt says so
    warm_up: str  # its address, unless the viewer is known to need none
    host: Host | None  # if that is the viewer


class WaitingTable:
    """It makes its queries when it is created."""

    def __init__(self, table: Table, screens: Screens | None) -> None:
        self.table, self.game, self.screens = table, table.game, screens
        self.score = score_at(self.game) if self.game.status == Status.WAITING else None
        self.invitations: dict[int, Invitation] = {}
        if self.game.status == Status.WAITING:
            self.invitations = {i.user_id: i for i in self.game.invitations.select_related("user")}
        self.kept_for = [
            invitation.user
            for invitation in self.invitations.values()
            if not invitation.removed and invitation.user_id not in table.user_ids
        ]
        self.new_host = new_host(table) if self.game.status == Status.WAITING else None
        self.vacancies = self.game.seat_count - len(table.seats)

    def draw(
        self, user_id: int | None, page: Page, circle: InCircle, *, on_a_screen: bool = False
    ) -> SafeString:
        table, game = self.table, self.game
        seat = table.seat_of(user_id)
        viewer = table.number_of(seat) if seat else None
        if game.was_called_off:
            ended = CalledOffFrame(page=page, status=game.status, viewer=viewer, why=self._why())
            return draw("lobby/called_off.jinja", frame=ended)
        welcome = self._welcome(user_id, seat)
        absent = [other for other in table.absent if other != seat]  # the viewer is here
        hosting = seat is not None and seat.user_id == game.host_id
        invitation = self.invitations.get(user_id or 0)
        player = seat.user if seat else invitation and invitation.user
        host = table.seat_of(game.host_id) if welcome.may_join and not welcome.was_removed else None
        prompt, invites = self._prompt(welcome, absent, user_id), _invites_you(host) if host else ""
        frame = WaitingFrame(
            page=page,
            status=game.status,
            viewer=viewer,
            game_id=game.pk,
            is_gathering=not game.kind.counts_heads,
            score=self.score,
            prompt=prompt,
            setup=describe_setup(game, rated=table.is_for_rating),
            caveat=self._caveat() or tell_of_host(self.new_host, seat),
            circle_note=_circle_note(circle) if seat or welcome.is_invited else "",
            chairs=[
                self._chair(one, is_absent=one in absent, removable=hosting and one != seat)
                for one in table.seats
            ],
            empty_chairs=self._empty_chairs(user_id),
            address=settings.SITE_URL + url("table", game.pk),
            expires_at=game.deadline,
            welcome=welcome,
            inviter=draw_inviter(portrait_of(host)) if host else None,
            invitation="" if invites == prompt else invites,
            warm_up="" if player and player.is_warmed_up else f"{url('warm_up')}?for={game.pk}",
            host=self._host() if hosting else None,
        )
        return draw(
            "rooms/on_a_screen.jinja" if on_a_screen else "lobby/waiting.jinja", frame=frame
        )

    def _host(self) -> Host:
        may_fill = self.vacancies > 0 and self.game.kind.counts_heads
        return Host(may_fill, len(self.table.seats) > 1, self.screens)

    def _why(self) -> str:
        if self.game.void:
            return _("A moderator voided it.")
        return str(WHY_CALLED_OFF.get(self.game.called_off_because) or _("Its game never began."))

    def _welcome(self, user_id: int | None, seat: Seat | None) -> Welcome:
        invitation = self.invitations.get(user_id or 0)
        was_removed = invitation is not None and invitation.removed
        is_invited = invitation is not None and not was_removed and seat is None
        has_room = self.vacancies > len(self.kept_for)
        return Welcome(is_invited, was_removed, may_join=is_invited or (seat is None and has_room))

    def _prompt(self, welcome: Welcome, absent: list[Seat], viewer_id: int | None) -> str:
        game, count = self.game, self.vacancies
        if welcome.is_invited and not game.follows_id:
            return _invites_you(self.table.seat_of(game.host_id))
        if not game.kind.counts_heads:
            return self._who_starts(viewer_id)
        if not count and absent:
            return _("Waiting for %(names)s to be here") % {"names": words.listed(map(str, absent))}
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

    def _who_starts(self, viewer_id: int | None) -> str:
        if viewer_id == self.game.host_id:
            return _("Start when everyone is in")
        host = self.table.seat_of(self.game.host_id)
        return _("%(name)s starts when everyone is in") % {"name": host}

    def _caveat(self) -> str:
        if self.game.is_timed_live:
            return _("A live game begins when all its players have this page open.")
        if self.game.kind.allows_extra_time and self.table.is_for_rating:
            return _("A rated game allows no extra time.")
        return ""

    def _chair(self, seat: Seat, *, is_absent: bool, removable: bool) -> Chair:
        remove_at = ""
        if removable:
            query = f"?guest={seat.user_id}" if seat.user_id else ""
            remove_at = url("remove", self.game.pk, seat.pk) + query
        return Chair(seat.pk, seat.name, portrait_of(seat), self._note(seat), is_absent, remove_at)

    def _note(self, seat: Seat) -> str:
        if seat.user is None:
            return str(STRENGTHS[seat.strength])
        is_host = seat.user_id == self.game.host_id
        until = seat.user.holiday_until if seat.user.is_on_holiday else None
        if until and self.game.kind.pauses_for_holidays:
            note = _("host on holiday until %(day)s") if is_host else _("on holiday until %(day)s")
            return note % {"day": words.day_and_month(until)}
        return pgettext("beside a player's name", "host") if is_host else ""

    def _empty_chairs(self, user_id: int | None) -> list[EmptyChair]:
        kept = [EmptyChair(str(user), user.pk == user_id) for user in self.kept_for]
        empty = [EmptyChair()] * self.vacancies if self.game.kind.counts_heads else []
        return [*kept, *empty][: self.vacancies]


def draw_inviter(portrait: str) -> SafeString:
    return draw("lobby/inviter.jinja", name=portrait, cards=[CARDS[n] for n in ("5S", "6H", "7S")])


def _invites_you(host: Seat | None) -> SafeString:
    return SafeString(_("<bdi>%(name)s</bdi> invites you to a game") % {"name": escape(host)})


def _circle_note(circle: InCircle) -> str:
    if circle.rematch_counts is None:
        return ""
    if circle.rematch_counts:
        return _("It counts in the circle, so long as only members play.")
    return _("It will not count in the circle, since not all its players are members.")
