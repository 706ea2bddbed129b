"""The clock: it does whatever is due at each table.

A backlog holds nobody up. It takes a few tables at a time, and leaves to the last those that nobody
watches and whose deadline has passed. A deletion or a suspension only sets `Seat.must_leave`, and
the clock takes those leaves as it does such deadlines, so a kill loses none."""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Case, Exists, OuterRef, Q, When

from games.due import work_through
from games.models import Actor, Game, Seat, Setback, Status
from games.models.seats import LAPSES_ALLOWED
from games.rules import OWN, Lift, Place

from . import bots, deadlines, looks, notices, outages, signals, writer
from .table import Table

BATCH = 5  # few enough that a table which falls due meanwhile is not kept waiting
RETRY_AFTER = timedelta(minutes=1)


def tick() -> bool:
    """Work through the tables that are due. Says whether more may be waiting."""
    # Only times before the heartbeat are acted on: every tap that had arrived by then has been
    # answered, and any stall or outage has been given back.
    now = outages.beat()
    games = Game.objects.order_by(_can_wait(now).asc(), "due_at", "deal_number", "pk")
    return work_through(
        games, partial(attend, now=now), now=now, batch=BATCH, retry_after=RETRY_AFTER
    )


def _can_wait(now: datetime) -> Case:
    """Whether a table may be one of a backlog. Deadlines and leavers can fall due by the thousand,
    so unless somebody is watching they come after every bot and count."""
    seats = Seat.objects.filter(game=OuterRef("pk"))
    return Case(
        When(Exists(seats.filter(watching_until__gt=now)), then=False),
        When(Q(deadline__lte=now) | Exists(seats.filter(must_leave=True)), then=True),
        default=False,
    )


def attend(game_id: str, now: datetime) -> None:
    # A game may have been deleted since it was found to be due.
    with suppress(Game.DoesNotExist), writer.locked(game_id) as table:
        due_at = deadlines.due_at(table)
        if due_at is None or due_at > now:  # a player or another server got here first
            Game.objects.filter(pk=game_id).update(due_at=due_at)
            return
        with writer.saving(table):
            _do_what_is_due(table, now)


def _do_what_is_due(table: Table, now: datetime) -> None:
    game = table.game
    if game.status == Status.WAITING:
        signals.due_unbegun.send(Game, table=table)
    elif leaver := table.leaver:
        by_choice = leaver.user and leaver.user.deleted
        writer.leave(table, leaver, Actor.PLAYER if by_choice else Actor.MODERATOR)
    elif table.look and table.look.ends_at:
        looks.let_look_run_out(table, now)
    elif (plan := bots.plan(table)) and plan.at <= now:
        writer.act(table, plan.action, plan.actor)
    elif game.card_deadline:
        _lapse(table, counts=False)
    elif not game.kind.has_clock:
        game.void, game.called_off_because = True, Game.CalledOff.EXPIRED
        table.forget_view()
        writer.finish(table)
    elif game.kind.ends_at_its_deadline:
        writer.leave(table, table.awaited, Actor.CLOCK)
    elif not game.kind.has_looks or _miss_looks(table):
        _lapse(table, counts=True)


def _miss_looks(table: Table) -> bool:
    """Pass over the looks of a player whose time is up. Says whether their turn has then come."""
    seat = table.awaited
    while table.is_playing and table.awaited == seat:
        if table.has_look_due:
            looks.unveil(table)
        elif not writer.play_a_bot(table):
            return True
    return False


def _lapse(table: Table, *, counts: bool) -> None:
    seat, number = table.to_play, table.position.turn
    deadline = table.game.card_deadline or table.game.deadline
    last_chance = counts and seat.is_on_last_chance
    # Someone who never came has their cards played rightly, and not laid down by the clock.
    if seat.has_played or not last_chance or not table.game.is_strict_about_lapses:
        if not table.view.held:
            writer.act(table, Lift(number), Actor.CLOCK)
        if table.is_playing:
            writer.act(table, Place(number, OWN), Actor.CLOCK, deadline=deadline)
            seat.note_setback(Setback.CARD)
            if not last_chance:
                notices.LaidByTheClock.post(seat)
    seat.lapses = LAPSES_ALLOWED if last_chance else seat.lapses + 1 if counts else 0
    if last_chance and table.is_playing:
        if table.game.is_strict_about_lapses:
            _forfeit(table, seat)
        else:
            seat.stand_in = True
            notices.StandIn.post(seat)
    seat.save(update_fields=["lapses", "stand_in"])


def _forfeit(table: Table, seat: Seat) -> None:
    """Take a player out of every deal. This one is the last, since it is saved last."""
    assert seat.user_id
    seat.in_every_deal().update(lapses=LAPSES_ALLOWED)
    writer.leave_deals(table.game.other_deals(), seat.user_id, Actor.CLOCK)
    writer.leave(table, seat, Actor.CLOCK)
    notices.Forfeit.post(seat)
