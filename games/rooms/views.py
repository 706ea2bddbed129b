"""The shared screen of a game in one room, and its host's part in that."""

import re

from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.limits import network_of
from games.models import Game, Screen
from games.models.game import ID_PATTERN, new_game_id
from games.pages import PlayerRequest, Request, bound, form_page, submitted
from games.play.table import Table
from games.table import feeds
from games.table.guards import changes_table, players_only

from . import evenings, screens
from .overlay import Screens, for_a_screen
from .screens import COOKIE, showing_on


@form_page
@never_cache
def screen(request: HttpRequest) -> HttpResponse:
    """The screen, or the form for its code. That sets the cookie, so a repeat finds its screen."""
    given = request.COOKIES.get(COOKIE, "")
    key = given if re.fullmatch(ID_PATTERN, given) else new_game_id()
    form, network = bound(request, ScreenCodeForm), network_of(get_adapter().get_client_ip(request))
    is_added = submitted(form, lambda data: screens.add(data["code"], key, network))
    showing = showing_on(key)
    if is_added or (showing and form.is_bound):
        response: HttpResponse = redirect("screen")
    elif showing:
        translation.activate(showing.language)
        frame = for_a_screen(feeds.frames_of(Table(showing.game)))
        response = render(request, "rooms/screen.html", {"frame": frame})
    else:
        response = render(request, "rooms/code.html", {"form": form})
    response.set_cookie(COOKIE, key, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    """Set a screen's own language, whoever is signed in there."""
    if (chosen := request.POST.get("language")) in dict(settings.LANGUAGES):
        Screen.objects.filter(key=request.COOKIES.get(COOKIE, "")).update(language=chosen)
    return redirect("screen")


@require_POST
def let_go(request: HttpRequest) -> HttpResponse:
    screens.let_go(request.COOKIES.get(COOKIE, ""))
    return redirect("screen")


@require_safe
@never_cache
@players_only
def panel(request: PlayerRequest, table: Table) -> HttpResponse:
    context = {"game": table.game, "screens": for_host(request, table.game)}
    return render(request, "rooms/screens.html", context)


def for_host(request: HttpRequest, game: Game) -> Screens | None:
    return Screens.of(game) if request.user.pk == game.host_id else None


@changes_table
def make_code(request: PlayerRequest, game_id: str) -> HttpResponse:
    screens.make_code(game_id, request.user)
    return _to_the_screens(game_id)


@changes_table
def end(request: PlayerRequest, game_id: str, screen_id: int) -> HttpResponse:
    screens.end(game_id, request.user, screen_id)
    return _to_the_screens(game_id)


def _to_the_screens(game_id: str) -> HttpResponse:
    evening = Game.objects.get(pk=game_id).evening
    assert evening
    game = evening.latest_game()
    return redirect(
        reverse("table", args=[game.pk]) + ("#sheet" if game.started_at else "#screens")
    )


@require_safe
@never_cache
@players_only
def next_of_evening(request: Request, table: Table) -> HttpResponse:
    """A replay's note that its reader has been dealt into the evening's next game."""
    context = {"game": table.game, "next_game": evenings.now_at(table.game, request.user.pk)}
    return render(request, "rooms/next_of_evening.html", context)


class ScreenCodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code"),
        max_length=20,  # six characters, and any spaces or dashes among them
        widget=forms.TextInput(
            {
                "autofocus": True,
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
            }
        ),
    )
