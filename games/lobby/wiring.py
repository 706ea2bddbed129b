"""The lobby's part in every table: the wait for players, visitors, and the panel about it."""

from contextlib import suppress
from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from games.models import Game, Seat, Status
from games.pages import PlayerRequest
from games.play import sight
from games.play.signals import due_unbegun
from games.play.table import Table
from games.table.signals import arriving, drawing, rendering
from games.words import Refused
from zouave_site.accounts import languages
from zouave_site.accounts.forms import LoginForm, SignupForm

from . import dealing, finding, invitations, views, waiting

due_unbegun.connect(dealing.begin_or_call_off)
drawing.connect(waiting.overlay)


@receiver(arriving)
def meet_visitor(request: HttpRequest, game: Game, **kwargs: object) -> HttpResponse | None:
    """Explain a private game to a signed-out player, or a friend whose invitation came too late."""
    if request.user.is_authenticated:
        return None
    languages.preview_for(request, game.host)
    if sight.may_see(game, [], request.user):
        return None
    context = {
        "game": game,
        "unfurl": _("A game of Zouave"),
        "login_form": LoginForm(request=request),
    }
    response = TemplateResponse(request, "lobby/private.html", context)
    invitations.hold(request, response, game)
    return response


@receiver(arriving)
def search_again(request: PlayerRequest, game: Game, **kwargs: object) -> HttpResponse | None:
    """Lead a player who is waiting for an opponent to one, if there is one by now."""
    if game.status == Status.WAITING and game.is_a_search and game.host_id == request.user.pk:
        with suppress(Refused):
            if found := finding.come_back(request.user):
                return redirect(found)
            game.refresh_from_db()
    return None


@receiver(rendering)
def add_panels(
    request: HttpRequest, table: Table, seat: Seat | None, response: Any, **kwargs: object
) -> None:
    game = table.game
    response.context_data |= views.about_panel(table, seat)
    invitations.hold(request, response, game)
    if not request.user.is_authenticated and invitations.is_open(game):
        invites = _("%(host)s invites you to play Zouave") % {"host": game.host}
        response.context_data |= {"signup_form": SignupForm(), "unfurl": invites}
