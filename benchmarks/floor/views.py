import secrets

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import path
from django.views.decorators.http import require_POST

from .models import Game, Move

PILES = 20  # which makes a frame of 4 KB


def frame(game: Game) -> str:
    piles = [{"number": n, "card": (game.version + n) % 52} for n in range(PILES)]
    return render_to_string("floor.html", {"game": game, "piles": piles})


@require_POST
@login_required
def act(request: HttpRequest, game_id: int) -> HttpResponse:
    with transaction.atomic():
        game = Game.objects.select_for_update().get(pk=game_id)
        if game.version != int(request.POST["version"]):
            return HttpResponse(status=409)
        Move.objects.create(
            game=game, number=game.version, user=request.user, action=request.POST["do"]
        )
        game.version += 1
        game.save()
    message = {"type": "table.changed", "frame": frame(game)}
    async_to_sync(get_channel_layer().group_send)(f"table.{game_id}", message)
    return HttpResponse(status=204)


def new_table(request: HttpRequest) -> HttpResponse:
    """A game, and session keys for four new players."""
    keys = []
    for _ in range(4):
        login(request, User.objects.create_user(secrets.token_hex(8)))
        request.session.save()
        keys.append(request.session.session_key)
        request.session = type(request.session)()
    return JsonResponse({"game": Game.objects.create().pk, "keys": keys})


urlpatterns = [path("games/new/", new_table), path("games/<int:game_id>/act/", act)]
