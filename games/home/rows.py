"""A game as one row of a list: on the home page, a circle's page or a profile."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games import words
from games.lobby.setup import draw_setup
from games.matches import overlay
from games.models import Game, Seat, Status
from games.play import standing
from games.play.results import Result, place_told
from games.play.standing import Happening
from games.play.table import Table
from games.table.engine import draw_time
from games.words import listed

from .lists import Faces

JUST_BEGUN = timedelta(hours=1)


class Row:
    """A game as seen from `seat`, or from outside. Read it as `lists` does, with its seats and
    its match's deals."""

    lead = news = ""
    has_won = False  # the viewer, in a game that the others play on
    tabs: Sequence[overlay.Tab] = ()  # of a match, in place of the lead

    def __init__(
        self, game: Game, seat: Seat | None, viewer_id: int | None, *, is_kept: bool = False
    ) -> None:
        seats = list(game.seats.all())
        self.others = [other for other in seats if other != seat]  # whose names head the row
        self.others.sort(key=lambda other: other.is_bot)  # a crowd's last names are cut off
        self.faces = Faces(self.others or seats)
        # Whom the game waits for, or its result. Those with markup are safe strings.
        self.labels: list[str] = [_warning(_("A seat is kept for you"))] if is_kept else []
        self.labels += _state(game, seat, self.others, viewer_id)
        if seat and game.circle:
            self.labels.append(_isolated(str(game.circle)))
        if game.stake:
            self.labels.append(game.stake.replace(" ", "\N{NO-BREAK SPACE}"))
        if game.status != Status.PLAYING:
            return
        table = Table(game, seats)
        own = table.seat_of(viewer_id)
        if game.has_several_deals:
            in_play = (deal for deal in game.deals() if deal.ended_at is None)
            latest_first = sorted(in_play, key=lambda deal: deal.moved_at, reverse=True)
            self.news = next(filter(None, (_news(deal, seats, own) for deal in latest_first)), "")
            self.tabs = overlay.tabs(game.deals(), seats, viewer_id)
        elif place := table.place_of(own):
            self.lead, self.has_won = place_told(game, place), place == 1
        else:
            self.lead, self.news = _lead(game, seats, own), _news(game, seats, own)


def _state(game: Game, seat: Seat | None, others: list[Seat], viewer_id: int | None) -> list[str]:
    if game.status == Status.WAITING:
        return _waiting(game, others)
    if game.ended_at:
        return [*Result(game.all_seats()).labels(seat), draw_time(game.ended_at)]
    if seat and seat.left:
        left = _("You ran out of time, and left") if seat.is_out_of_lapses else _("You left")
        return [left, _("the others play on")]
    if seat and seat.stand_in:
        return [_("A stand-in has your seat until you open the table")]
    return _playing(game, seat, others, viewer_id)


def _waiting(game: Game, others: list[Seat]) -> list[str]:
    if game.is_a_search and not others:
        return [_("Looking for an opponent")]
    labels = [_("Rematch")] if game.follows_id else []
    taken = {"taken": len(game.seats.all()), "seats": game.seat_count}
    seated = (
        _("%(taken)d of %(seats)d seats taken") if game.kind.counts_heads else _("%(taken)d seated")
    )
    labels += [seated % taken, draw_setup(game)]
    if game.kind.pauses_for_holidays:
        for user in (other.user for other in others):
            if user and user.is_on_holiday:
                until = words.day_and_month(timezone.localtime(user.holiday_until))
                away = _("%(name)s is on holiday until %(date)s")
                labels.append(_fill_in(away, name=_isolated(user.username), date=until))
    return labels


def _playing(game: Game, seat: Seat | None, others: list[Seat], viewer_id: int | None) -> list[str]:
    labels = [_to_play(other, viewer_id) for other in others if other.number == game.awaited]
    if game.is_live:  # its seconds would be gone before they were read
        labels.append(pgettext("a game that is played at one time", "Live"))
    else:
        closes_at = game.season.closes_at if game.season and not game.is_for_fun else None
        deadline = min(filter(None, (game.deadline, closes_at)), default=None)
        labels.append(time_left(deadline) if deadline else _("No deadline"))
    if seat and seat.number == game.awaited and seat.warning:
        labels.append(_warning(seat.warning))
    return labels


def _to_play(seat: Seat, viewer_id: int | None) -> str:
    if seat.belongs_to(viewer_id):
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


def _lead(game: Game, seats: list[Seat], you: Seat | None) -> str:
    """Who is ahead, once the play has made a difference. `seats` are in their order."""
    if standing.is_as_dealt(game):
        return ""
    leaders, has_winner = [seats[number] for number in standing.leaders(game)], bool(game.out)
    if not leaders:
        return _("Neck and neck")
    count = game.standing["cards"][leaders[0].number]
    if len(leaders) > 1:
        if you in leaders:
            return _("You share the lead")
        return _("%(names)s share the lead") % {"names": listed(map(str, leaders))}
    if has_winner and leaders == [you]:
        words = ngettext(
            "You lead the rest with %(count)d card", "You lead the rest with %(count)d cards", count
        )
    elif has_winner:
        words = ngettext(
            "%(name)s leads the rest with %(count)d card",
            "%(name)s leads the rest with %(count)d cards",
            count,
        )
    elif leaders == [you]:
        words = ngettext("You lead with %(count)d card", "You lead with %(count)d cards", count)
    else:
        words = ngettext(
            "%(name)s leads with %(count)d card", "%(name)s leads with %(count)d cards", count
        )
    return words % {"name": leaders[0], "count": count}


def _news(game: Game, seats: list[Seat], you: Seat | None) -> str:
    """The last call or going out. `seats` can be those of any of its match's deals."""
    if not (news := standing.news_in(game.standing)):
        return ""
    seats = game.seated(seats)
    seat = seats[news["seat"]]
    accused = None if news["accused"] is None else seats[news["accused"]]
    if news["what"] == Happening.OUT:
        words = _("You are out") if seat == you else _("%(name)s is out")
    elif news["what"] == Happening.FALSE_CALL:
        words = _("You called falsely") if seat == you else _("%(name)s called falsely")
    elif seat == you:
        words = _("You caught %(accused)s")
    else:
        words = _("%(name)s caught you") if accused == you else _("%(name)s caught %(accused)s")
    return game.labelled(words % {"name": seat, "accused": accused})


def time_left(deadline: datetime) -> str:
    """The time to a deadline, rounded down so that nobody counts on time that they do not have. A
    turn of three days that has only just begun still has three."""
    left = deadline - timezone.now()
    if left <= timedelta():
        return _("Time is up")
    if count := (left + JUST_BEGUN).days if left.days else 0:
        words = ngettext("%(count)d day left", "%(count)d days left", count)
    elif count := left // timedelta(hours=1):
        words = ngettext("%(count)d hour left", "%(count)d hours left", count)
    elif count := left // timedelta(minutes=1):
        words = ngettext("%(count)d minute left", "%(count)d minutes left", count)
    else:
        return _("Under a minute left")
    return words % {"count": count}
