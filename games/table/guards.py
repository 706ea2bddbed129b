"""Decorators and checks for the views that show or change a table."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import Game
from games.pages import View, explaining_refusals
from games.play import sight
from games.play.table import Table


def shows_table(view: View) -> View:
    """Hand the view a `Table` in place of `game_id`, if the visitor may see it."""

    @wraps(view)
    def guarded(request: HttpRequest, game_id: str, **kwargs: Any) -> HttpResponse:
        table = Table(get_object_or_404(Game, pk=game_id))
        if not request.user.is_authenticated and not _may_see(request, table):
            return redirect_to_login(request.get_full_path())
        require_may_see(request, table)
        return view(request, table, **kwargs)

    return guarded


def require_may_see(request: HttpRequest, table: Table) -> None:
    if not _may_see(request, table):
        why = _("This game has begun, and only its players can see it.")
        raise PermissionDenied(f"{why} {table.game.hint_for_latecomers}".strip())


def _may_see(request: HttpRequest, table: Table) -> bool:
    return sight.may_see(table.game, table.user_ids, request.user)


def players_only(view: View) -> View:
    """Like `shows_table`, for the players at the table alone."""

    @login_required
    @shows_table
    @wraps(view)
    def guarded(request: HttpRequest, table: Table, **kwargs: Any) -> HttpResponse:
        if not table.seat_of(request.user.pk):
            raise PermissionDenied(_("That is only for the players at this table."))
        return view(request, table, **kwargs)

    return guarded


def changes_table(view: Callable[..., HttpResponse | None]) -> View:
    """A POST by a signed-in player. It ends at the table, where a refusal is explained."""

    @require_POST
    @wraps(view)
    def guarded(request: HttpRequest, game_id: str, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(reverse("table", args=[game_id]))
        try:
            with explaining_refusals(request):
                if response := view(request, game_id, **kwargs):
                    return response
        except Game.DoesNotExist:
            raise Http404 from None
        return redirect("table", game_id)

    return guarded


def require_begun(table: Table) -> None:
    if table.game.started_at is None:
        raise Http404(_("This game has not begun."))
