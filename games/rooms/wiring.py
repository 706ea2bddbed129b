"""An evening's part in its tables and their pages."""

from typing import Any

from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.models import Game
from games.play.table import Table
from games.table import signals

from . import evenings, overlay, views

signals.drawing.connect(overlay.overlay)


@receiver(signals.arriving)
def lead_to_the_current_table(
    request: HttpRequest, game: Game, **kwargs: object
) -> HttpResponse | None:
    later = evenings.waiting_after(game)
    if later and not game.seats.filter(user__isnull=False, user=request.user.pk).exists():
        return redirect(later)
    if game.was_called_off and (last := evenings.now_at(game, request.user.pk)):
        messages.info(request, _("That table was called off."))
        return redirect(last)
    return None


@receiver(signals.rendering)
def add_screens(request: HttpRequest, table: Table, response: Any, **kwargs: object) -> None:
    response.context_data["screens"] = views.for_host(request, table.game)
