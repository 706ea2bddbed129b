"""What each seat did in a finished game, added to its player's month in the background.

A seat keeps what it has added. So a game that comes due again, after a ruling, changes a month only
by the difference, and none is ever counted twice."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, timedelta
from enum import StrEnum

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from games import rules
from games.due import work_through
from games.models import Actor, Fate, Game, Move, Seat
from games.rules import Call, Lift, Place, Position
from games.rules.events import Lifted
from games.rules.referee import Placement, findings, judge
from zouave_site.accounts.models import User

LONGEST_THOUGHT = timedelta(minutes=1)  # a card that was held for longer had been put down

Figures = Counter[str]
BATCH = 100  # seats
RETRY_AFTER = timedelta(days=1)


class Figure(StrEnum):
    """What is counted. So are a player's own mistakes, each under the name of its kind."""

    # Of results, which leave out runs at today's deal.
    GAMES = "games"
    WINS = "wins"
    LAST = "last"
    RIGHT_CALLS = "right_calls"
    FALSE_CALLS = "false_calls"
    TIMES_CAUGHT = "times_zouaved"

    # Of play.
    PLAYED = "games_played"  # deals in which they placed a card, and which they did not leave
    CARDS = "cards"
    CARDS_TIMED = "cards_timed"
    MILLISECONDS = "milliseconds"
    MET = "mistakes_met"  # turns with a mistake that were theirs to call
    CAUGHT = "mistakes_caught"


def of_result(seat: Seat) -> Figures:
    if not seat.game.kind.is_on_record:
        return Counter()
    return +Figures(
        {
            Figure.GAMES: int(seat.final_place is not None),
            Figure.WINS: int(seat.fate == Fate.WON),
            Figure.LAST: int(seat.fate == Fate.ZOUAVED),
            Figure.RIGHT_CALLS: seat.right_calls,
            Figure.FALSE_CALLS: seat.false_calls,
            Figure.TIMES_CAUGHT: seat.times_zouaved,
        }
    )


def of_play(game: Game) -> list[Figures]:
    """Each seat's figures, from what its player did in person and not by the clock or a
    stand-in."""
    moves, found = list(game.moves.all()), [Figures() for _ in range(game.seat_count)]
    position, lifted_at = rules.deal(game.deal.cards, game.seat_count), game.created_at
    for move in moves:
        action, before = move.action, position
        position = rules.apply(before, action)
        if isinstance(action, Call | Lift) and findings(before.open):
            _count_chance(found, game, before, moves[move.number :])
        for event in position.events:
            if isinstance(event, Placement) and move.actor == Actor.PLAYER:
                _count_card(found[event.seat], event, (move.arrived_at or move.at) - lifted_at)
            elif isinstance(event, Lifted):
                lifted_at = move.at
    for leaver in position.left:
        del found[leaver][Figure.PLAYED]
    return found


def _count_card(figures: Figures, placed: Placement, held_for: timedelta) -> None:
    figures[Figure.PLAYED] = 1
    figures[Figure.CARDS] += 1
    if finding := judge(placed):
        figures[finding.mistake] += 1
    if held_for <= LONGEST_THOUGHT:
        figures[Figure.CARDS_TIMED] += 1
        figures[Figure.MILLISECONDS] += max(held_for // timedelta(milliseconds=1), 0)


def _count_chance(found: list[Figures], game: Game, turn: Position, later: Sequence[Move]) -> None:
    """A turn with a mistake is closed by the first of the later moves."""
    closing = later[0].action
    if isinstance(closing, Call):
        found[closing.seat].update([Figure.MET, Figure.CAUGHT])
        # Whoever is beaten to a call has missed nothing. But a bot calls only after the look.
        if not (game.kind.has_looks and later[0].actor == Actor.BOT):
            return
    follower = _person_after(game, turn, later)
    if follower is not None and turn.false_calls_left(follower):
        found[follower][Figure.MET] += 1


def _person_after(game: Game, turn: Position, later: Sequence[Move]) -> int | None:
    """Whose job it was to check a turn: the first person to its left, if they were there."""
    people = {seat.number for seat in game.seats.all() if not seat.is_bot} - set(turn.left)
    for number in (other for other in turn.others_in(turn.open[0].seat) if other in people):
        own = (
            m
            for m in later
            if isinstance(m.action, Lift | Place | Call) and m.action.seat == number
        )
        actor = next((move.actor for move in own), Actor.PLAYER)
        if actor != Actor.STAND_IN:
            return None if actor == Actor.CLOCK else number
    return None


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
    play = of_play(game)  # the slow part needs no lock, since the moves are all made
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
