"""What bots and stand-ins do next, and when. They see the table as everyone else does."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils.crypto import salted_hmac

from games import rules
from games.models import Actor, Seat, Strength
from games.rules import OWN, Action, Call, Leave, Lift, Place, Spot, View
from games.rules.events import Called
from games.rules.referee import belongs, findings, fits

from .table import Table

BEAT = timedelta(seconds=1)
LIVE_PAUSE = timedelta(seconds=2)
WATCHED_PAUSE = timedelta(seconds=3)
PAUSE_AFTER_CALL = timedelta(seconds=6)  # while it is shown on the felt
TIME_TO_CALL = timedelta(seconds=20)  # a stand-in waits this long after someone sees a turn
MAX_WAIT = timedelta(hours=1)


@dataclass(frozen=True)
class Habits:
    slips: float  # chance of putting a card somewhere careless
    bluffs: float  # chance of loading the leader with a card that belongs elsewhere
    spots: float  # chance of seeing a turn's mistake
    imagines: float  # chance of calling a turn that had none


HABITS = {
    Strength.RECRUIT: Habits(slips=0.18, bluffs=0.05, spots=0.35, imagines=0.03),
    Strength.CORPORAL: Habits(slips=0.09, bluffs=0.15, spots=0.65, imagines=0.01),
    Strength.VETERAN: Habits(slips=0.02, bluffs=0.30, spots=0.92, imagines=0.0),
}


def right_move(view: View) -> Action:
    """The next action of a faultless player."""
    assert view.turn is not None
    if view.held is None:
        return Lift(view.turn)
    right = belongs(view.tops, view.turn, view.held)[0]
    # An open misfit can have used up the last table pile.
    return Place(view.turn, right if right in view.spots else OWN)


def fallible_move(view: View, habits: Habits, dice: random.Random) -> Action:
    move = right_move(view)
    if not isinstance(move, Place):
        return move
    assert view.held
    right = belongs(view.tops, move.seat, view.held)
    wrong = [spot for spot in view.spots if spot not in right]
    fitting = [spot for spot in wrong if fits(view.tops, view.held, spot)]
    bluffs = [spot for spot in fitting if spot.kind == "side"]
    if bluffs and dice.random() < habits.bluffs:
        return Place(move.seat, min(bluffs, key=lambda spot: _cards_at(view, spot)))
    if wrong and dice.random() < habits.slips:
        return Place(move.seat, dice.choice(fitting or wrong))
    return move


def would_call(view: View, habits: Habits, dice: random.Random) -> bool:
    return dice.random() < (habits.spots if findings(view.open) else habits.imagines)


def _cards_at(view: View, spot: Spot) -> int:
    seat = view.seats[spot.number]
    return seat.first_count + seat.second_count


@dataclass(frozen=True)
class Plan:
    at: datetime
    action: Action
    actor: Actor


def plan(table: Table) -> Plan | None:
    """The next action of a bot or a stand-in, and its time. It is asked for when a due time is set,
    and again when that comes. Its dice are seeded from the site's secret, the game or the day's
    seed, and the version, so the two answers agree, on any server."""
    view, seat, last_move = table.view, table.to_play, table.game.moved_at
    if table.has_look_due:
        return None
    if not table.game.kind.bots_play_on_alone and (leaver := _bot_to_concede(table)) is not None:
        return Plan(last_move, Leave(leaver), Actor.BOT)
    between_turns = view.held is None and view.version > 0
    at = last_move + (_pause(table) if between_turns else BEAT)
    if between_turns and (call := _bots_call(table)):
        return Plan(at, call, Actor.BOT)
    if seat.is_manned and _only_the_end_is_left(table):
        return Plan(at, Lift(table.position.turn), Actor.SITE)
    if seat.is_bot:
        return Plan(at, _bots_move(table, seat), Actor.BOT)
    if seat.stand_in:
        if between_turns:
            at = max(at, _looked_over_at(table))
        return Plan(at, right_move(view), Actor.STAND_IN)
    return None


def has_live_pause(table: Table) -> bool:
    return table.game.is_live and len(table.seats) >= 3


def _bot_to_concede(table: Table) -> int | None:
    """When only bots are left in, the one with the most cards leaves."""
    position = table.position
    if all(table.seats[number].is_bot for number in position.contenders):
        return max(position.contenders, key=position.card_count)
    return None


def _only_the_end_is_left(table: Table) -> bool:
    """Whether the player cannot call a rival's last card, and their lift would end the game."""
    position = table.position
    if not position.open or position.card_count(position.open[0].seat):
        return False
    may_call = not table.game.kind.has_looks and position.turn in table.view.callers
    return not may_call and rules.apply(position, Lift(position.turn)).order is not None


def _pause(table: Table) -> timedelta:
    # The same after a right turn and a wrong one, or the wait would give a mistake away.
    if any(seat.is_watching for seat in table.seats):
        called = any(isinstance(event, Called) for event in table.position.events)
        return PAUSE_AFTER_CALL if called else WATCHED_PAUSE
    return LIVE_PAUSE if has_live_pause(table) else BEAT


def _bots_move(table: Table, bot: Seat) -> Action:
    if not _is_witnessed(table):
        return right_move(table.view)
    return fallible_move(table.view, _habits(bot), _dice(table, bot, table.view.version))


def _is_witnessed(table: Table) -> bool:
    """Whether a person will have the chance to call this turn."""
    if table.game.kind.has_looks:
        return _can_call(table, table.number_of(table.awaited))
    following = table.position.others_in(table.position.turn)
    return any(
        _can_call(table, number) and (number == following[0] or table.seats[number].is_watching)
        for number in following
    )


def _bots_call(table: Table) -> Call | None:
    view = table.view
    if not view.open:
        return None
    placed = view.open[0]
    is_theirs = table.game.kind.bots_call_each_other and not _can_call(table, table.position.turn)
    if table.seats[placed.seat].is_bot and not is_theirs:
        return None  # leave a bot's mistake for a person to call
    for number in table.position.others_in(placed.seat):
        seat = table.seats[number]
        if (
            seat.is_bot
            and number in view.callers
            and would_call(view, _habits(seat), _dice(table, seat, placed.number))
        ):
            return Call(number)
    return None


def _looked_over_at(table: Table) -> datetime:
    """When a stand-in may lift. It cannot call, so it first gives other people time to."""
    view, last_move = table.view, table.game.moved_at
    callers = [table.seats[n] for n in view.callers if table.seats[n].is_manned]
    if table.game.is_live or not callers or not table.seats[view.open[0].seat].is_manned:
        return last_move
    looks = [
        seat.seen_at + TIME_TO_CALL
        for seat in callers
        if seat.seen_at and (seat.seen_version or 0) > view.open[-1].number
    ]
    return min([last_move + MAX_WAIT, *looks])


def _can_call(table: Table, number: int) -> bool:
    return table.seats[number].is_manned and table.position.false_calls_left(number) > 0


def _habits(bot: Seat) -> Habits:
    return HABITS[Strength(bot.strength)]


def _dice(table: Table, bot: Seat, version: int) -> random.Random:
    # Keyed with the site's secret, so that nobody can work out when a bot will err.
    seed = salted_hmac("bots", f"{table.game.bots_seed}:{bot.number}:{version}", algorithm="sha256")
    return random.Random(seed.digest())
