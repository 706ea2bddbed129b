"""Adding finished games to their players' months, in the background.

A seat keeps what it has added. So a game that comes due again, after a ruling, changes a month only
by the difference, and none is ever counted twice."""

from collections import Counter
from datetime import UTC, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from games.due import work_through
from games.models import Game, Seat
from games.play.figures import Figures, of_play, of_result
from zouave_site.accounts.models import User

BATCH = 100  # seats
RETRY_AFTER = timedelta(days=1)


def count_due() -> bool:
    """Count a batch of games, the latest first. It always asks for a rest, so that a backlog slows
    nobody's play."""
    seats = Seat.objects.order_by("-count_at")
    work_through(seats, _count, by="game", when="count_at", batch=BATCH, retry_after=RETRY_AFTER)
    return False


def count_afresh(seats: QuerySet[Seat]) -> None:
    """Have seats counted again that have passed to another account, whose months lack them."""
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
    # The slow part needs no lock, since the moves are all made.
    play = of_play(game, list(game.seats.all()))
    with transaction.atomic():
        Game.objects.filter(pk=game_id).lock()
        seats = Seat.objects.filter(game=game_id, count_at__isnull=False).order_by("user")
        for seat in seats.select_related("game", "user"):
            assert seat.number is not None
            _add(seat, Counter() if seat.game.void else play[seat.number] + of_result(seat))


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
