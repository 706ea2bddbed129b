from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from games import live, play, talk
from games.access import rate_limits, visibility
from games.drawing.recap import recap
from games.live import presence
from games.models import Actor, Seat, Status
from games.rules import Refused
from games.state.table import Table
from games.web import invitations
from games.web.forms.tables import ActionForm
from zouave_site.accounts.forms import SignupForm

from .base import PlayerRequest, Request, changes_table, form_page, players_only, shows_table


@require_safe
@never_cache
@shows_table
def table_page(request: Request, table: Table) -> HttpResponse:
    game, user_id = table.game, request.user.pk
    seat, missed = table.seat_of(user_id), None
    if seat and game.started_at and request.method == "GET":
        missed = recap(table, seat)
        if seat.stand_in and not seat.left and table.is_playing:
            table = play.return_to(game.pk, seat.pk)
        if missed or seat.seen_version != game.version:
            presence.note_look(seat, game.version)
    elif seat and game.is_live and game.status == Status.WAITING:
        presence.note_watching([seat.pk], watching=True)  # a page without scripts has no socket
    frames = live.frames_of(table)
    context = {
        **_about(table, seat),
        "frame": frames.for_user(user_id),
        "title": frames.title_for(user_id),
        "recap": missed,
        "talk": talk.read(game, seat.user) if seat and seat.user else None,
        "signup_form": SignupForm,
    }
    response = render(request, "table/page.html", context)
    invitations.hold(request, response, game)
    return response


@require_safe
@never_cache
@shows_table
def about(request: Request, table: Table) -> HttpResponse:
    """The panels below the table, for a page on which the seating has changed."""
    return render(request, "table/about.html", _about(table, table.seat_of(request.user.pk)))


def _about(table: Table, seat: Seat | None) -> dict[str, object]:
    return {
        "game": table.game,
        "seats": table.seats,
        "seat": seat,
        "has_other_people": sum(s.is_bot for s in table.seats) < table.game.seat_count - 1,
    }


@changes_table
def act(request: PlayerRequest, game_id: str) -> HttpResponse | None:
    form, user = ActionForm(request.POST), request.user
    try:
        rate_limits.ACTIONS.spend(user.pk)
        if not form.is_valid():
            raise Refused("That action did not say which version of the table it was made on.")
        table = play.submit(game_id, user.pk, form.cleaned_data, form.cleaned_data["version"])
    except Refused as refusal:
        table = Table.read(game_id)
        if not visibility.may_see(table.game, table.user_ids, user):
            raise PermissionDenied(str(refusal)) from refusal
        if not request.htmx:
            raise
        response = HttpResponse(live.frames_of(table).for_user(user.pk))
        return trigger_client_event(response, "refused", {"why": str(refusal)})
    return HttpResponse(live.frames_of(table).for_user(user.pk)) if request.htmx else None


@require_safe
@never_cache
@shows_table
def since(request: Request, table: Table, version: int) -> HttpResponse:
    """The recap, for a tab that was left open."""
    seat = table.seat_of(request.user.pk)
    missed = None
    if seat and table.game.started_at:
        missed = recap(table, seat, version)
        presence.note_look(seat, table.game.version)
    return render(request, "table/recap.html", {"game": table.game, "recap": missed})


@form_page
@players_only
def leave(request: PlayerRequest, table: Table) -> HttpResponse:
    seat = table.seat_of(request.user.pk)
    assert seat
    if request.method != "POST":
        return render(request, "table/leave.html", {"game": table.game})
    try:
        with play.editing(table.game.pk) as locked:
            play.leave(locked, seat, Actor.PLAYER)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(table.game)
