"""A game's replay, its whole log, and its record."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches import overlay
from games.pages import Request, as_download
from games.play.table import Table
from games.table import log
from games.table.guards import require_begun, shows_table
from games.table.log import public_cases

from . import steps
from .records import has_record, record_of
from .review import Review


@require_safe
@never_cache
@shows_table
def replay(request: Request, table: Table) -> HttpResponse:
    require_begun(table)
    review = Review(table, table.number_of_user(request.user.pk))
    context = steps.context(review, steps.position_asked(request, review, 0))
    context |= {"has_record": has_record(table.game)}
    if not request.htmx and table.game.has_several_deals:
        context["tabs"] = overlay.tabs(
            table.deals, table.seats, request.user.pk, table.game, page="replay"
        )
    return render(request, "replay/step.html" if request.htmx else "replay/page.html", context)


@require_safe
@never_cache
@shows_table
def whole_log(request: HttpRequest, table: Table) -> HttpResponse:
    require_begun(table)
    so_far = Review(table, table.number_of_user(request.user.pk)).steps
    seat = table.seat_of(request.user.pk)
    context = {
        "game": table.game,
        "seat": seat,
        "disputing_seat": seat.number if seat and seat.may_dispute else None,
        "lines": log.lines(so_far, table.names, result=table.game.has_own_result),
        "cases": public_cases(table),
    }
    return render(request, "replay/log.html", context)


@require_safe
@shows_table
def record(request: HttpRequest, table: Table) -> HttpResponse:
    require_begun(table)
    if not has_record(table.game):
        raise PermissionDenied(
            _("The record shows every card, so it waits until nobody can play this deal.")
            if table.game.is_sealed
            else _("The record shows every card, so it waits until the game is over.")
        )
    return JsonResponse(
        record_of(table).as_json(),
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers=as_download(f"zouave-{table.game.pk}.json"),
    )
