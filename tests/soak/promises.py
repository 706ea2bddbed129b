"""What must hold of every game, whatever has been done to it. Each is worked out here from the
rules and the guide, and not by the code that keeps it."""

import json
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

import time_machine
from django.db import transaction
from django.utils import timezone

from games import rules
from games.models import Actor, Deal, Game, Notice, Pace, Seat
from games.play import bots, taps, writer
from games.play.answers import answer_for
from games.players.progress import Report
from games.replay.records import has_record, record_of
from games.rooms import screens
from games.rules.actions import write_action
from games.rules.record import read_record


@dataclass(frozen=True)
class Wait:
    """Whom a game has been waiting for, and since when."""

    seat: int
    since: datetime


def next_step(table):
    """Take the step that the awaited person is offered, without a mistake."""
    game, user_id = table.game, table.awaited.user_id
    if game.look_began_at:
        return taps.let_stand(game.pk, user_id, game.version)
    if table.has_look_due:
        return taps.begin_look(game.pk, user_id, game.version)
    return writer.submit(game.pk, user_id, write_action(bots.right_move(table.view)), game.version)


def awaits_the_right_seat(table):
    game, seat, turn = table.game, table.awaited, table.position.turn
    if not game.glance:
        assert seat.number == turn
    elif not game.look_began_at:
        going_left = (table.seats[number] for number in (turn, *table.position.others_in(turn)))
        assert seat == next(other for other in going_left if other.is_manned)


@contextmanager
def as_a_trial():
    """What the block does is undone. It comes after any pause that a live table makes."""
    later = timezone.now() + timedelta(seconds=2)
    with time_machine.travel(later, tick=False), transaction.atomic():
        yield
        transaction.set_rollback(True)


def awaits_someone_who_can_act(table):
    if table.awaited.is_manned:
        assert table.awaited.user.is_active
        with as_a_trial():
            next_step(table)  # which would raise if it were refused


def can_be_come_back_to(table):
    """By a player who is away, at this very moment, and play goes on rightly from there."""
    for seat in (seat for seat in table.seats if seat.stand_in and not seat.left):
        with as_a_trial():
            after = writer.return_to(table.game.pk, seat.pk)
            if after.is_playing and after.awaited.is_manned:
                after = next_step(after)
            if after.is_playing:
                awaits_the_right_seat(after)
                is_not_stuck(after)


def is_not_stuck(table):
    """The clock will come, unless one person is alone with bots and so has all the time."""
    game, seat = table.game, table.awaited
    if game.pace == "none":  # nobody is timed, and it ends after a day without a move
        assert game.deadline is None
        assert game.due_at <= game.moved_at + timedelta(days=1)
        return
    if seat.is_manned and len(table.user_ids) == 1 and not game.daily_id:
        assert game.deadline is None
        return
    assert game.due_at
    assert bool(game.deadline) == seat.is_manned
    if ends_at := game.look_ends_at or game.card_deadline or game.deadline:
        assert game.due_at <= ends_at


def answers_only_what_nobody_can_call(table):
    for seat in table.seats:
        answer = answer_for(table, seat)
        if answer and table.is_playing and answer.turn == table.position.open:
            assert table.game.veiled_from is None  # so there is no look, in which to call
            assert not table.view.held
            assert table.to_play.is_manned  # so the bots have had their chance


def gives_the_whole_time(table, wait):
    """So that nobody is timed on another's clock, or on holiday."""
    game, user = table.game, table.awaited.user
    if game.deadline and not game.daily_id:
        assert game.deadline >= wait.since + Pace(game.pace).duration
        if user.is_on_holiday and not game.is_live:
            assert game.deadline >= user.holiday_until


def clock_acted_only_when_time_was_up(before, after, deadlines):
    """And only for the player whose time it was, who forfeits every deal if they forfeit one.
    `deadlines` has the last that each player had in each deal."""
    game, now = before.game, timezone.now()
    for move in after.game.moves.filter(number__gte=game.version, actor=Actor.CLOCK):
        if move.written["do"] == "leave":
            user_id = before.seats[move.action.seat].user_id
            theirs = (deadlines.get((deal.pk, user_id)) for deal in game.all_deals())
            assert min(filter(None, theirs)) <= now
        else:
            assert move.action.seat == game.awaited
            assert (game.card_deadline or game.deadline) <= now


def replays_alike(table):
    """From the database alone, where the table has come through every cache."""
    game, moves = table.game, list(table.game.moves.all())
    dealt = rules.deal(Deal.objects.get(game=game).cards, game.seat_count)
    position = rules.replay(dealt, (move.action for move in moves))
    assert position == table.position
    assert [move.number for move in moves] == list(range(game.version))
    assert {seat.number for seat in table.seats if seat.left} == set(position.left)
    if table.is_playing:
        assert (game.turn, position.order) == (position.turn, None)
    else:
        assert (game.awaited, game.due_at, game.veiled_from) == (None, None, None)
        placed = sorted((seat.place, seat.number) for seat in table.seats if seat.place)
        assert tuple(number for _, number in placed) == (() if game.void else position.order)
    if has_record(game):
        written = json.dumps(record_of(table).as_json()).encode()
        assert list(read_record(written).positions())[-1] == position


def holds_together(match, deals):
    """A match has the same players throughout, one leave, one void and one end."""
    assert sorted(table.game.deal_number for table in deals) == [1, 2, 3]
    assert len({frozenset(seat.name for seat in table.seats) for table in deals}) == 1
    assert (match.ended_with is None) == any(table.is_playing for table in deals)
    gone = {seat.user_id for table in deals for seat in table.seats if seat.left}
    for table in (table for table in deals if table.is_playing):
        assert not gone & {table.seats[number].user_id for number in table.position.contenders}
    assert len({table.game.void for table in deals}) == 1
    assert len({(table.game.listed, table.game.has_extra_time) for table in deals}) == 1
    rated = match.deals.exclude(rated="no").values_list("deal_number", flat=True)
    assert list(rated) in ([], [match.ended_with])
    endings = Notice.objects.filter(game__match=match, kind="ended")
    told = Counter(endings.values_list("user", "medium"))
    assert max(told.values(), default=0) <= bool(match.ended_with)


def ends_once(season, before):
    """By its date, and then it stands. Returns what must not change from now on."""
    finals = season.games.filter(round=None, deal_number=1)
    earlier = season.circle.seasons.under_way().filter(pk__lt=season.pk)
    assert finals.count() <= 1
    assert not (earlier and season.is_all_dealt)
    if not season.is_over:
        assert not season.champions.exists()
        assert earlier or season.closes_at + timedelta(seconds=2) > timezone.now()
        assert not season.is_all_dealt or season.games_that_count().filter(ended_at=None)
    if season.stage == "rounds":
        assert before is None
        return None
    rounds = season.scores.filter(game__round__gt=0)
    assert not rounds.filter(points=None)
    told = Notice.objects.filter(season=season, kind="crowned").values_list("user", "medium")
    voids = finals.filter(void=True).count()
    assert max(Counter(told).values(), default=0) <= 1 + voids
    voided = rounds.filter(game__void=True).count()
    stands = {("points", voided): set(rounds.values_list("pk", "points"))}
    if season.is_over and not voids:
        stands["champions"] = set(season.champions.all())
    assert all(stands[what] == was for what, was in (before or {}).items() if what in stands)
    return stands


def nobody_searches_twice():
    waiting = Game.objects.filter(status="waiting", listed=True, deal_count=3, glance=True)
    assert max(Counter(waiting.values_list("host")).values(), default=0) <= 1


def is_back_at_every_deal(seat):
    running = seat.game.all_deals().filter(ended_at=None)
    assert not Seat.objects.filter(game__in=running, user=seat.user, left=False, stand_in=True)


def has_each_game_counted_once(user):
    seats = user.seats.filter(ended_at__isnull=False, game__void=False).select_related("game")
    results = [seat for seat in seats if not seat.game.daily_id]
    totals = Report(user).totals()
    assert totals["games"] == len({s.game.first_deal_id for s in results if s.game.is_wholly_over})
    assert totals["right_calls"] == sum(seat.right_calls for seat in results)
    cards = sum(s.game.moves.made_by(s).filter(written__do="place").count() for s in seats)
    assert sum(month.figures.get("cards", 0) for month in user.months.all()) == cards


def shows_its_evenings_one_game(screen):
    unended, shown = (
        list(screen.evening.games.filter(ended_at=None)),
        screens.showing_on(screen.key),
    )
    assert len(unended) <= 1
    if unended:
        assert shown.game == unended[0]
    elif shown:
        assert timezone.now() - shown.game.ended_at < timedelta(hours=1)
