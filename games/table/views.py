"""A table's page, and what a player presses there."""

import math
import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from games import limits
from games.models import Game, Seat, Status
from games.models.game import ID_PATTERN
from games.notices import news
from games.pages import PlayerRequest, Request, form_page
from games.play import sight, taps
from games.play.sight import Sight
from games.play.table import Table
from games.words import Refused
from zouave_site.server import arrivals

from . import feeds, presence, recap, signals
from .guards import changes_table, players_only, require_begun, require_may_see, shows_table
from .recap import Recap

# The addresses of `act` and `look`. The server stamps a tap when its body has been read, and it is
# judged by that stamp. Taps have threads of their own, and one table's are answered in order.
TAP_PATH = re.compile(rf"/games/({ID_PATTERN})/(?:act|look)/")


@require_safe
@never_cache
def table_page(request: Request, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game, pk=game_id)
    instead: list[HttpResponse] = signals.ask(signals.arriving, request=request, game=game)
    if instead:
        return instead[-1]

    table, user_id = Table(game), request.user.pk
    require_may_see(request, table)
    seat, missed = table.seat_of(user_id), None
    if seat and game.started_at and request.method == "GET":
        table = taps.come_back(table, seat)
        missed = _catch_up(table, seat)
    elif seat and game.is_live and game.status == Status.WAITING:
        presence.note_watching([seat.pk], watching=True)  # a page without scripts has no socket
        game.seats.filter(pk=seat.pk, stand_in=True).update(stand_in=False)
    if user_id and request.method == "GET":
        news.note_table_seen(user_id, game)

    frames = feeds.frames_of(table)
    context = {
        "game": table.game,
        "seat": seat,
        "frame": frames.for_user(user_id),
        "title": frames.title_for(user_id),
        "unfurl": _("A game of Zouave"),
        "recap": missed,
        "look_ends_in": _seconds_left_to_look(table, seat),
    }
    response = TemplateResponse(request, game.kind.page, context)
    signals.rendering.send(Game, request=request, table=table, seat=seat, response=response)
    return response


def _seconds_left_to_look(table: Table, seat: Seat | None) -> int | None:
    if (look := table.look_of(seat)) and look.ends_at:
        return max(math.ceil((look.ends_at - timezone.now()).total_seconds()), 1)
    return None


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
        taps.leave(table.game, request.user.pk)
    elif table.may_leave(seat):
        return render(request, "table/leave.html", {"game": table.game})
    return redirect(table.game)


class ActionForm(forms.Form):
    do = forms.CharField(required=False, empty_value="place")  # a pile's button sends only `on`
    on = forms.CharField(required=False)
    version = forms.IntegerField(min_value=0)


@changes_table
def act(request: PlayerRequest, game_id: str) -> HttpResponse | None:
    def carry_out(asked: dict[str, Any]) -> Table:
        user_id, version = request.user.pk, asked["version"]
        match asked["do"]:
            case "stand":
                return taps.let_stand(game_id, user_id, version, arrivals.of(request))
            case "stand-in":
                return taps.seat_stand_in(game_id, user_id, version)
            case "hurry":
                return taps.hurry(game_id, user_id, version)
        return taps.submit(game_id, user_id, asked, version, arrivals.of(request))

    return _answer(request, game_id, carry_out)


@changes_table
def look(request: PlayerRequest, game_id: str) -> HttpResponse | None:
    user_id = request.user.pk
    return _answer(
        request, game_id, lambda asked: taps.begin_look(game_id, user_id, asked["version"])
    )


def _answer(
    request: PlayerRequest, game_id: str, carry_out: Callable[[dict[str, Any]], Table]
) -> HttpResponse | None:
    form, user = ActionForm(request.POST), request.user
    try:
        limits.ACTIONS.spend(user.pk)
        if not form.is_valid():
            raise Refused(_("That action did not say which version of the table it was made on."))
        table = carry_out(form.cleaned_data)
    except Refused as refusal:
        table = Table.read(game_id)
        if not sight.may_see(table.game, table.user_ids, user):
            raise PermissionDenied(str(refusal)) from refusal
        if not request.htmx:
            raise
        response = HttpResponse(feeds.frames_of(table).for_user(user.pk))
        return trigger_client_event(response, "refused", {"why": str(refusal)})
    return HttpResponse(feeds.frames_of(table).for_user(user.pk)) if request.htmx else None
