"""What a player presses on `#table`. With htmx, the reply is the table as it then stands."""

import re
from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from games import live, matches, sittings
from games.access import rate_limits, visibility
from games.models.game import ID_PATTERN
from games.state.table import Table
from games.web.forms.tables import ActionForm
from games.words import Refused
from zouave_site.server import arrivals

from .base import PlayerRequest, changes_table

# The addresses of the two views below. The server stamps their requests as they arrive.
TAP_PATH = re.compile(rf"/games/({ID_PATTERN})/(?:act|look)/")


@changes_table
def act(request: PlayerRequest, game_id: str) -> HttpResponse | None:
    def carry_out(asked: dict[str, Any]) -> Table:
        user_id, version = request.user.pk, asked["version"]
        match asked["do"]:
            case "stand":
                return sittings.let_stand(game_id, user_id, version, arrivals.of(request))
            case "stand-in":
                return sittings.seat_stand_in(game_id, user_id, version)
            case "hurry":
                return sittings.hurry(game_id, user_id, version)
        return matches.submit(game_id, user_id, asked, version, arrivals.of(request))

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
            raise Refused(_("That action did not say which version of the table it was made on."))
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
