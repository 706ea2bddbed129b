from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games import lobby
from games.access import rate_limits
from games.models import Game, Pace, Strength
from games.rules import Refused
from games.web.forms.tables import NewTableForm

from .base import PlayerRequest, changes_table, form_page


@form_page
@login_required
def new_table(request: PlayerRequest) -> HttpResponse:
    if request.method == "POST":
        form = NewTableForm(request.POST)
    else:  # the page asks again as the choices change, for the lengths and the usual pack
        form = NewTableForm(initial=request.GET.dict())
        if "pack" not in request.GET:
            form.initial["pack"] = form.usual_deck_size
    if form.is_valid():
        chosen = form.cleaned_data
        game = Game(
            host=request.user,
            seat_count=chosen["seats"],
            deck_size=chosen["pack"],
            pace=chosen["pace"] or Pace.THREE_DAYS,
            snap=chosen["snap"] or Game.Snap.OFF,
            listed=chosen["listed"],
        )
        try:
            rate_limits.NEW_TABLES.spend(request.user.pk)
            strength = chosen["strength"] or Strength.CORPORAL
            return redirect(
                lobby.open_table(game, bot_count=chosen["bots"] or 0, strength=strength)
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "lobby/new_table.html", {"form": form})


@require_POST
def play_now(request: PlayerRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("home"))
    try:
        rate_limits.NEW_TABLES.spend(request.user.pk)
        return redirect(lobby.play_now(request.user))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("home")


@changes_table
def join(request: PlayerRequest, game_id: str) -> HttpResponse | None:
    rate_limits.ACTIONS.spend(request.user.pk)
    try:
        lobby.join(game_id, request.user)
    except Refused as refusal:  # the table may now be closed to them, so explain it at home
        messages.error(request, str(refusal))
        return redirect("home")
    return None


@changes_table
def get_up(request: PlayerRequest, game_id: str) -> HttpResponse:
    lobby.get_up(game_id, request.user)
    return redirect("home")


@changes_table
def remove(request: PlayerRequest, game_id: str, seat_id: int) -> None:
    lobby.remove(game_id, request.user, seat_id)


@changes_table
def start(request: PlayerRequest, game_id: str) -> None:
    lobby.start(game_id, request.user, fill="fill" in request.POST)


@changes_table
def cancel(request: PlayerRequest, game_id: str) -> HttpResponse:
    lobby.cancel(game_id, request.user)
    messages.info(request, "Your table is called off.")
    return redirect("home")


@changes_table
def rematch(request: PlayerRequest, game_id: str) -> HttpResponse:
    rate_limits.NEW_TABLES.spend(request.user.pk)
    return redirect(lobby.rematch(game_id, request.user))
