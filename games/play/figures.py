"""What each seat did in one finished game."""

from collections import Counter
from collections.abc import Sequence, Set
from datetime import timedelta
from enum import StrEnum

from games import rules
from games.models import Actor, Fate, Game, Move, Seat
from games.rules import Call, Lift, Place, Position
from games.rules.events import Lifted
from games.rules.referee import Mistake, Placement, findings, judge

LONGEST_THOUGHT = timedelta(minutes=1)  # a card that was held for longer had been put down

Figures = Counter[str]


class Figure(StrEnum):
    """What is counted. So are a player's own mistakes, each under the name of its kind."""

    # Of results, from the kinds of game that are on record.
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


def placed_rightly(figures: Figures) -> int:
    return figures[Figure.CARDS] - sum(figures[mistake] for mistake in Mistake)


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


def of_play(game: Game, seats: Sequence[Seat]) -> list[Figures]:
    """Each seat's figures, from what its player or bot did, and not the clock or a stand-in."""
    moves, found = list(game.moves.all()), [Figures() for _ in range(game.seat_count)]
    people = {seat.number for seat in seats if not seat.is_bot}
    position, lifted_at = rules.deal(game.deal.cards, game.seat_count), game.created_at
    for move in moves:
        action, before = move.action, position
        position = rules.apply(before, action)
        if isinstance(action, Call | Lift) and findings(before.open):
            _count_chance(found, game, people, before, moves[move.number :])
        for event in position.events:
            if isinstance(event, Placement) and move.actor in (Actor.PLAYER, Actor.BOT):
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


def _count_chance(
    found: list[Figures], game: Game, people: Set[int | None], turn: Position, later: Sequence[Move]
) -> None:
    """A turn with a mistake is closed by the first of the later moves."""
    closing = later[0].action
    if isinstance(closing, Call):
        found[closing.seat].update([Figure.MET, Figure.CAUGHT])
        # Whoever is beaten to a call has missed nothing. But a bot calls only after the look.
        if not (game.kind.has_looks and later[0].actor == Actor.BOT):
            return
    follower = _person_after(people - set(turn.left), turn, later)
    if follower is not None and turn.false_calls_left(follower):
        found[follower][Figure.MET] += 1


def _person_after(people: Set[int | None], turn: Position, later: Sequence[Move]) -> int | None:
    """Whose job it was to check a turn: the first person to its left, if they were there."""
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
