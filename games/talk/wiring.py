from typing import Any

from django.dispatch import receiver
from django.urls import reverse

from games.models import Seat
from games.play.table import Table
from games.table import signals

from . import messages


@receiver(signals.rendering)
def add_talk(table: Table, seat: Seat | None, response: Any, **kwargs: object) -> None:
    response.context_data |= {
        "talk": messages.read(seat.at_first_deal()) if seat else None,
        "talk_url": reverse("talk", args=[table.game.pk]),
    }
