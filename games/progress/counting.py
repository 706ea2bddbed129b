"""Adding finished games to their players' months, in the background.

A seat keeps what it has added. So a game that comes due again, after a ruling, changes a month only
by the difference, and none is ever counted twice."""

from collections import Counter
from datetime import UTC, timedelta
from functools import partial

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Game, Seat
from games.state.failures import put_off_on_failure
from zouave_site.accounts.models import User

from . import figures
from .figures import Figures

BATCH = 100  # seats
RETRY_AFTER = timedelta(days=1)


def count_due() -> bool:
    """The latest games first. It always asks for a rest, so that the games of a whole upgraded
    site are counted without slowing anyone's play."""
    due = Seat.objects.filter(count_at__lte=timezone.now())
    for game_id in set(due.order_by("-count_at").values_list("game", flat=True)[:BATCH]):
        put_off = partial(due.filter(game=game_id).update, count_at=timezone.now() + RETRY_AFTER)
        with put_off_on_failure(f"Counting game {game_id}", put_off):
            _count(game_id)
    return False


def count_afresh(seats: QuerySet[Seat]) -> None:
    """For seats that have passed to another account, whose months lack them."""
    seats.update(counted=None, count_at=F("ended_at"))


def keep_drill_bests(user: User, timed: int, untimed: int) -> None:
    if timed > user.drill_best or untimed > user.drill_best_untimed:
        User.objects.filter(pk=user.pk, deleted=False).update(
            drill_best=Greatest("drill_best", timed),
            drill_best_untimed=Greatest("drill_best_untimed", untimed),
        )


def forget(user: User) -> None:
    user.months.all().delete()
    user.seats.update(counted=None, count_at=None)


def _count(game_id: str) -> None:
    game = Game.objects.filter(pk=game_id).prefetch_related("seats").first()
    if game is None:  # a guest's, and deleted with them
        return
    play = figures.of_play(game)  # the slow part needs no lock, since the moves are all made
    with transaction.atomic():
        Game.objects.filter(pk=game_id).lock()
        seats = Seat.objects.filter(game=game_id, count_at__isnull=False).order_by("user")
        for seat in seats.select_related("game", "user"):
            assert seat.number is not None
            _add(seat, Counter() if seat.game.void else play[seat.number] + figures.of_result(seat))


def _add(seat: Seat, now: Figures) -> None:
    user = seat.user
    assert user
    assert seat.ended_at
    User.objects.lock(user)
    if not user.deleted:
        first = seat.ended_at.astimezone(UTC).date().replace(day=1)
        month, _ = user.months.get_or_create(month=first)
        month.figures = Counter(month.figures) + now - Counter(seat.counted)
        month.save()
        seat.counted = now
    seat.count_at = None
    seat.save(update_fields=["counted", "count_at"])
