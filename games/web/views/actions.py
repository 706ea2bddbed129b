"""What a player presses on `#table`. With htmx, the reply is the table as it then stands."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django_htmx.http import trigger_client_event

from games import live, play, sittings
from games.access import rate_limits, visibility
from games.rules import Refused
from games.state.table import Table
from games.web.forms.tables import ActionForm

from .base import PlayerRequest, changes_table

NOT_ACTIONS = {"stand": sittings.let_stand, "hurry": sittings.hurry}


@changes_table
def act(request: PlayerRequest, game_id: str) -> HttpResponse | None:
    def carry_out(asked: dict[str, Any]) -> Table:
        if other := NOT_ACTIONS.get(asked["do"]):
            return other(game_id, request.user.pk, asked["version"])
        return play.submit(game_id, request.user.pk, asked, asked["version"])

    return _answer(request, game_id, carry_out)


@changes_table
def look(request: PlayerRequest, game_id: str) -> HttpResponse | None:
    user_id = request.user.pk
    return _answer(
        request, game_id, lambda asked: sittings.begin_look(game_id, user_id, asked["version"])
    )


def _answer(
    request: PlayerRequest, game_id: str, carry_out: Callable[[dict[str, Any]], Table]
) -> HttpResponse | None:
    form, user = ActionForm(request.POST), request.user
    try:
        rate_limits.ACTIONS.spend(user.pk)
        if not form.is_valid():
            raise Refused("That action did not say which version of the table it was made on.")
        table = carry_out(form.cleaned_data)
    except Refused as refusal:
        table = Table.read(game_id)
        if not visibility.may_see(table.game, table.user_ids, user):
            raise PermissionDenied(str(refusal)) from refusal
        if not request.htmx:
            raise
        response = HttpResponse(live.frames_of(table).for_user(user.pk))
        return trigger_client_event(response, "refused", {"why": str(refusal)})
    return HttpResponse(live.frames_of(table).for_user(user.pk)) if request.htmx else None
