"""Which round a circle deals next, and when, if it runs itself. Whatever can change that calls
`plan`, which stores the answer as the circle's due time."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Circle, Season, Seat

REST = timedelta(hours=24)  # the least time from one round to the next
# The first round waits until people have stopped joining, but not for ever.
QUIET, LONGEST_GATHERING = timedelta(hours=12), timedelta(days=3)
LOOK_AGAIN = timedelta(hours=1)


@dataclass(frozen=True)
class NextRound:
    season: Season  # unsaved, if this round begins it
    latest: Season | None  # that has had a round
    waits_for: Season | None  # which must be decided before this one's last round

    @property
    def number(self) -> int:
        return self.season.dealt + 1

    def games_to_wait_for(self) -> int:
        """How many more of the last round's games must end for more than half to be over. A game
        that goes on for fun holds up nothing."""
        if not self.latest or self.latest.stage != Season.Stage.ROUNDS:
            return 0
        seats = Seat.objects.filter(game__season=self.latest, game__round=self.latest.dealt)
        games, running = seats.count_games(), seats.filter(ended_at=None).count_games()
        return max(running - (games - 1) // 2, 0) if running else 0


def begin(circle: Circle) -> None:
    """Count from now, for a circle that has just chosen how often to deal. Saves nothing."""
    days = 0 if circle.runs_itself else circle.every
    circle.next_round_at = timezone.now() + timedelta(days=days) if days else None
    circle.is_stalled = False


def plan(circle: Circle) -> None:
    """Store a locked circle's due time."""
    if circle.runs_itself:
        due_at = _due_at(circle)
        circle.next_round_at = due_at and max(due_at, timezone.now())
        circle.save(update_fields=["next_round_at"])


def stall(circle: Circle) -> None:
    """Put off a round that could not be dealt. A member who asks to be dealt in wakes the circle.
    Holidays, blocks and hands change without it hearing, so for those it looks again."""
    has_two = circle.memberships.joined().filter(dealt_in=True).count() > 1
    circle.is_stalled = True
    circle.next_round_at = timezone.now() + LOOK_AGAIN if has_two else None
    circle.save()


def next_round(circle: Circle) -> NextRound:
    *earlier, latest = [None, *reversed(circle.seasons.order_by("-pk")[:2])]
    if latest and not (latest.is_all_dealt or latest.is_over):
        season, before = latest, earlier[-1]
    else:
        number = latest.number + 1 if latest else 1
        season, before = Season(circle=circle, number=number, length=circle.season_rounds), latest
    is_held = before and before.closes_at and season.dealt + 1 == season.length
    return NextRound(season, latest, before if is_held else None)


def _due_at(circle: Circle) -> datetime | None:
    joined = list(circle.memberships.joined().values_list("joined_at", flat=True))
    coming = next_round(circle)
    if len(joined) < 2 or coming.waits_for:
        return None
    if circle.is_stalled:
        return timezone.now()
    if circle.dealt_at is None:
        return min(joined[-1] + QUIET, joined[1] + LONGEST_GATHERING)
    return None if coming.games_to_wait_for() else circle.dealt_at + REST
