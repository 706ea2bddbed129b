"""When a circle that runs itself deals its next round. Whatever can change that calls `plan`, which
stores the answer as the circle's due time."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Circle, Game
from games.play.table import Table
from games.table import publishing

REST = timedelta(hours=24)  # the least time from one round to the next
# The first round waits until people have stopped joining, but not for ever.
QUIET, LONGEST_GATHERING = timedelta(hours=12), timedelta(days=3)
# A round's games were all made within this long of its `dealt_at`.
DEALING_TAKES = timedelta(seconds=10)
LOOK_AGAIN = timedelta(hours=1)


def begin(circle: Circle) -> None:
    """Count from now, for a circle that has just chosen how often to deal. Saves nothing."""
    days = 0 if circle.runs_itself else circle.every
    circle.next_round_at = timezone.now() + timedelta(days=days) if days else None
    circle.is_stalled = False


def plan(circle: Circle, *, ending: Game | None = None) -> None:
    """Store a locked circle's due time. `ending` is a game whose end has yet to be saved."""
    if circle.runs_itself:
        due_at = _due_at(circle, ending)
        circle.next_round_at = due_at and max(due_at, timezone.now())
        circle.save(update_fields=["next_round_at"])


def stall(circle: Circle) -> None:
    """Put off a round that could not be dealt. A member who asks to be dealt in wakes the circle.
    Holidays, blocks and hands change without it hearing, so for those it looks again."""
    has_two = circle.memberships.joined().filter(dealt_in=True).count() > 1
    circle.is_stalled = True
    circle.next_round_at = timezone.now() + LOOK_AGAIN if has_two else None
    circle.save()


def note_ending(table: Table, *, is_first: bool, **kwargs: Any) -> None:
    if not table.game.circle_id or not is_first:
        return
    # Of two games that end at once, the second to get the lock sees that the first is over.
    circle = Circle.objects.select_for_update(no_key=True).get(pk=table.game.circle_id)
    if circle.runs_itself:
        plan(circle, ending=table.game)
        publishing.refresh_homes(circle.memberships.joined().values_list("user", flat=True))


def games_to_wait_for(circle: Circle, ending: Game | None = None) -> int:
    """How many more of the last round's games must end for more than half to be over."""
    games = list(_last_round(circle).select_related("match"))
    over = sum((ending if game == ending else game).is_wholly_over for game in games)
    return max(len(games) // 2 + 1 - over, 0) if games else 0


def _due_at(circle: Circle, ending: Game | None) -> datetime | None:
    joined = list(circle.memberships.joined().values_list("joined_at", flat=True))
    if len(joined) < 2:
        return None
    if circle.is_stalled:
        return timezone.now()
    if circle.dealt_at is None:
        return min(joined[-1] + QUIET, joined[1] + LONGEST_GATHERING)
    return None if games_to_wait_for(circle, ending) else circle.dealt_at + REST


def _last_round(circle: Circle) -> QuerySet[Game]:
    """The last round's games, with a match as its first deal. A rematch is no part of a round."""
    if circle.dealt_at is None:
        return circle.games.none()
    since = circle.dealt_at - DEALING_TAKES
    return circle.games.filter(follows=None, deal_number=1, created_at__gte=since)
