import math

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import live, matches, talk
from games.access import visibility
from games.drawing import recap
from games.drawing.frames import may_leave
from games.drawing.recap import Recap
from games.live import presence
from games.lobby import evenings
from games.models import Game, Seat, Status
from games.notices import home_page
from games.policy import looks
from games.state.scoreboard import Scoreboard
from games.state.sight import Sight
from games.state.table import Table
from games.web import invitations
from zouave_site.accounts import languages
from zouave_site.accounts.forms import LoginForm, SignupForm

from .base import (
    PlayerRequest,
    Request,
    form_page,
    players_only,
    require_begun,
    require_may_see,
    shows_table,
)
from .flow import note_arrival, way_on
from .screens import for_host


@require_safe
@never_cache
def table_page(request: Request, game_id: str) -> HttpResponse:
    """A visitor may be a player who is signed out, or a friend whose invitation came too late."""
    game = get_object_or_404(Game, pk=game_id)
    later = evenings.waiting_after(game)
    if later and not game.seats.filter(user__isnull=False, user=request.user.pk).exists():
        return redirect(later)
    if game.was_called_off and (last := evenings.now_at(game, request.user.pk)):
        messages.info(request, _("That table was called off."))
        return redirect(last)
    if request.user.is_authenticated:
        return _table_page(request, game)
    languages.preview_for(request, game.host)
    if visibility.may_see(game, [], request.user):
        response = _table_page(request, game)
    else:
        context = {"unfurl": _("A game of Zouave"), "login_form": LoginForm(request=request)}
        response = render(request, "table/private.html", context | {"game": game})
    invitations.hold(request, response, game)
    return response


def _table_page(request: Request, game: Game) -> HttpResponse:
    table, user_id = Table(game), request.user.pk
    require_may_see(request, table)
    seat, missed = table.seat_of(user_id), None
    if seat and game.started_at and request.method == "GET":
        table = matches.come_back(table, seat)
        missed = _catch_up(table, seat)
        if missed and game.kind.sends_reminders:
            note_arrival(request)
    elif seat and game.is_live and game.status == Status.WAITING:
        presence.note_watching([seat.pk], watching=True)  # a page without scripts has no socket
        game.seats.filter(pk=seat.pk, stand_in=True).update(stand_in=False)
    if request.user.is_authenticated and request.method == "GET":
        home_page.note_table_seen(request.user.pk, game)
    frames = live.frames_of(table)
    context = {
        **_about(table, seat),
        **way_on(request, table, seat),
        "frame": frames.for_user(user_id),
        "title": frames.title_for(user_id),
        "unfurl": _("A game of Zouave"),
        "screens": for_host(request, table.game),
        "recap": missed,
        "look_ends_in": _seconds_left_to_look(table, seat),
        "talk": talk.read(seat.at_first_deal()) if seat else None,
        "talk_url": reverse("talk", args=[game.pk]),
    }
    if not request.user.is_authenticated and invitations.is_open(game):
        context["signup_form"] = SignupForm()
        context["unfurl"] = _("%(host)s invites you to play Zouave") % {"host": game.host}
    return render(request, "table/page.html", context)


@require_safe
@never_cache
@shows_table
def about(request: Request, table: Table) -> HttpResponse:
    """The panels below the table, for a page on which the seating has changed."""
    return render(request, "table/about.html", _about(table, table.seat_of(request.user.pk)))


@require_safe
@never_cache
@players_only
def next_of_evening(request: Request, table: Table) -> HttpResponse:
    """For a replay, whose reader may be dealt into the evening's next game meanwhile."""
    context = {"game": table.game, "next_game": evenings.now_at(table.game, request.user.pk)}
    return render(request, "replay/next_of_evening.html", context)


def _seconds_left_to_look(table: Table, seat: Seat | None) -> int | None:
    if (look := table.look_of(seat)) and look.ends_at:
        return max(math.ceil((look.ends_at - timezone.now()).total_seconds()), 1)
    return None


def _about(table: Table, seat: Seat | None) -> dict[str, object]:
    return {
        "game": table.game,
        "seats": table.seats,
        "seat": seat,
        "may_leave": may_leave(table, seat, Scoreboard.read(table.game)),
        "offers_extra_time": table.is_playing and looks.allows_extra_time(table),
        "in_circle": seat and seat.user_id in visibility.members_watching(table.game),
        "has_other_people": sum(s.is_bot for s in table.seats) < table.game.seat_count - 1,
    }


@require_safe
@never_cache
@shows_table
def since(request: Request, table: Table, version: int) -> HttpResponse:
    """The recap, for a tab that was left open."""
    seat = table.seat_of(request.user.pk)
    missed = _catch_up(table, seat, version) if seat and table.game.started_at else None
    return render(request, "table/recap.html", {"game": table.game, "recap": missed})


@require_safe
@never_cache
@shows_table
def again(request: Request, table: Table, version: int) -> HttpResponse:
    """Scenes of the play since a version."""
    require_begun(table)
    viewer = table.number_of_user(request.user.pk)
    return HttpResponse(recap.played_again(table, viewer, Sight(table, viewer), version))


def _catch_up(table: Table, seat: Seat, since: int | None = None) -> Recap | None:
    sight = Sight(table, seat.number)
    if since is None:
        since = recap.missed_since(table, seat, sight)
    missed = recap.recap(table, seat, sight, since)
    if missed or seat.seen_version != sight.version:
        presence.note_seen(seat, sight.version, recap_from=since if missed else None)
    return missed


@form_page
@players_only
def leave(request: PlayerRequest, table: Table) -> HttpResponse:
    seat = table.seat_of(request.user.pk)
    assert seat
    if request.method == "POST":
        matches.leave(table.game, request.user.pk)
    elif may_leave(table, seat, Scoreboard.read(table.game)):
        return render(request, "table/leave.html", {"game": table.game})
    return redirect(table.game)
