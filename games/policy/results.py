"""Copying a finished game's result to its seats."""

from django.dispatch import Signal
from django.utils import timezone

from games.models import Dispute, Game, Match, Seat
from games.rules.events import Called
from games.state.result import Result
from games.state.table import Table

# Sent in the game's transaction, with its `table` and whether this result `is_first`. Today's deal
# and circles listen for it, because this layer may not import them.
recorded = Signal()
COPIED = (
    *("ended_at", "place", "right_calls", "false_calls", "times_zouaved", "count_at"),
    *("final_place", "fate", "points", "most_points"),
)


def standing_calls(table: Table) -> list[Called]:
    """The game's calls, less those that a moderator struck."""
    overturns = table.game.disputes.filter(ruling=Dispute.Ruling.OVERTURN)
    struck = table.position.overturned | set(overturns.values_list("call", flat=True))
    return [call for call in table.position.calls if call.number not in struck]


def count_calls(calls: list[Called], seat: int) -> tuple[int, int, int]:
    """A seat's right calls, its false calls, and the times it was Zouaved."""
    made = [call for call in calls if call.by == seat]
    right = sum(call.finding is not None for call in made)
    return right, len(made) - right, sum(call.zouaved == seat for call in calls)


def record(table: Table) -> None:
    """Run when a game ends, and again when a ruling changes its result."""
    game, order = table.game, table.view.order
    is_first = table.seats[0].ended_at is None
    calls = [] if game.void else standing_calls(table)
    for number, seat in enumerate(table.seats):
        seat.ended_at = game.ended_at
        seat.place = order.index(number) + 1 if order else None
        seat.right_calls, seat.false_calls, seat.times_zouaved = count_calls(calls, number)
        seat.count_at = timezone.now() if game.kind.is_counted and not seat.is_bot else None
    if is_first and game.match_id:
        _end_match_if_last(game)
    copy_result(table)
    Seat.objects.bulk_update(table.seats, COPIED)
    game.rated = _rated(table)
    recorded.send(Game, table=table, is_first=is_first)


def _end_match_if_last(game: Game) -> None:
    # Of two deals that end at once, the second to get the lock sees that the first is over.
    game.match = Match.objects.select_for_update(no_key=True).get(pk=game.first_deal_id)
    if not game.match.deals.filter(ended_at=None).exclude(pk=game.pk).exists():
        game.match.ended_with = game.deal_number
        game.match.save()


def copy_result(table: Table) -> None:
    """Put the whole game's result on these seats, unsaved, if theirs is the deal that ended it."""
    game, seats = table.game, [*table.seats]
    if game.match:
        if game.match.ended_with != game.deal_number:
            return
        others = Seat.objects.filter(game__match=game.match).exclude(game=game)
        seats += others.select_related("game")
    result = Result(seats)
    for seat in table.seats:
        finish = result.finish_of(seat)
        seat.final_place, seat.fate = (finish.place, finish.fate) if finish else (None, "")
        seat.points, seat.most_points = (finish.points, result.most_points) if finish else (0, 0)


def _rated(table: Table) -> str:
    game = table.game
    if game.rated in (Game.Rated.COUNTED, Game.Rated.REVOKED):
        return Game.Rated.REVOKED if game.void else game.rated
    counts = table.is_for_rating and sum(s.has_played for s in table.seats) > 1
    return Game.Rated.DUE if counts else Game.Rated.NO
