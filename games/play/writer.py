"""The one way to make a move. People, bots, the clock and moderators all come through it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.forms import model_to_dict
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Actor, Game, Move, Seat, Status
from games.rules import Action, Leave, Lift, Place, Restore
from games.rules.actions import read_action, write_action
from games.rules.events import Called, WentOut
from games.words import Refused, refusing

from . import bots, deadlines, history, looks, notices, reminders, results, signals, stale, standing
from .table import Phase, Table


@contextmanager
def locked(game_id: str) -> Iterator[Table]:
    """A table that nobody else can change until the block ends, and nor its game's other deals."""
    with transaction.atomic():
        yield Table(Game.objects.get_with_deals_locked(game_id))


@contextmanager
def saving(table: Table) -> Iterator[None]:
    """Save what the block changes at a locked table, and tell its viewers after the commit."""
    game = table.game
    before, gist = model_to_dict(game), standing.gist(game)
    yield
    if table.is_playing:
        _await_next(table)
    while game.kind.bots_play_at_once and table.is_playing and play_a_bot(table):
        pass
    if table.is_playing or game.has_several_deals:
        standing.copy(table)
    game.revision += 1
    game.due_at = deadlines.due_at(table)
    changed = {name for name, value in model_to_dict(game).items() if value != before[name]}
    game.save(update_fields=changed)
    homes = (
        not table.is_playing
        or bool(changed & {"status", "awaited", "deadline", "talk_revision"})
        or standing.gist(game) != gist
    )
    if homes and game.has_several_deals:  # each shows what a list of games does of the others
        game.other_deals().revise()
    # Django logs a failed callback by its name, which a lambda has and a partial lacks.
    transaction.on_commit(lambda: signals.changed.send(Game, table=table, homes=homes), robust=True)
    if (last := before["follows"]) and before["status"] == Status.WAITING:
        # The last game's page shows its rematch. It is redrawn after the commit, so that the two
        # games are never locked together.
        transaction.on_commit(lambda: _redraw(last), robust=True)


@contextmanager
def editing(game_id: str) -> Iterator[Table]:
    """Lock, change, save and publish a table. An exception undoes everything."""
    with locked(game_id) as table, saving(table):
        yield table


def _redraw(game_id: str) -> None:
    with editing(game_id):
        pass


def submit(
    game_id: str,
    user_id: int,
    asked: Mapping[str, object],
    version: int,
    arrived_at: datetime | None = None,
) -> Table:
    """Make the action that a player asked for on a page that showed `version`. It is judged by
    when it arrived, however long it has waited since."""
    arrived_at = arrived_at or timezone.now()
    with _noting_if_too_late(arrived_at), editing(game_id) as table:
        seat = require_playing(table, user_id)
        with refusing():
            action = read_action({**asked, "seat": seat.number})
        if isinstance(action, Restore):
            raise Refused(_("Only a moderator can overturn a call."))
        stale.check(table, action, version)
        deadlines.check_pause(table, action, arrived_at)
        _come_back(table, seat)
        looks.check_phase(table, seat, action, arrived_at)
        seat.note_setback("")
        if isinstance(action, Place) and not seat.has_played:
            seat.has_played = True
            seat.in_every_deal().update(has_played=True)
        deadline = deadlines.counting_down_to(table, seat)
        if deadline and seat.user:
            seat.user.note_warmed_up()
        act(table, action, Actor.PLAYER, deadline=deadline, arrived_at=deadline and arrived_at)
    return table


@contextmanager
def _noting_if_too_late(arrived_at: datetime) -> Iterator[None]:
    """Record when a tap arrived that the clock had beaten. If the clock's card is called and
    disputed, a moderator sees how late the player was."""
    try:
        yield
    except stale.BeatenByTheClock as late:
        Move.objects.filter(pk=late.move.pk, arrived_at=None).update(arrived_at=arrived_at)
        raise


def require_playing(table: Table, user_id: int) -> Seat:
    seat = table.seat_of(user_id)
    if seat is None:
        raise Refused(_("You have no seat at this table."))
    if not table.is_playing:
        raise Refused(
            _("The game is over.") if table.game.ended_at else _("The game has not begun.")
        )
    if seat.left:
        raise Refused(_("You have left this game."))
    return seat


def play_a_bot(table: Table) -> bool:
    """Make the next action of a bot or a stand-in now. Says whether there was one."""
    if plan := bots.plan(table):
        act(table, plan.action, plan.actor)
    return plan is not None


def act(
    table: Table,
    action: Action,
    actor: Actor,
    *,
    deadline: datetime | None = None,
    arrived_at: datetime | None = None,
) -> None:
    """Append an action to a table that is being edited."""
    game, last_to_play = table.game, table.to_play
    move = Move(game=game, number=game.version, written=write_action(action), actor=actor)
    move.deadline, move.arrived_at = deadline, arrived_at
    if isinstance(action, Lift) and game.kind.has_looks:
        standing.copy(table)  # one change can lift a veil and bring down the next
    with refusing():
        table.advance(table.moment.after(move))
    move.save(force_insert=True)
    history.remember(game, table.moment)
    game.version, game.moved_at, game.turn = table.position.version, move.at, table.view.turn

    if isinstance(action, Leave):
        leaver = table.seats[action.seat]
        leaver.left = leaver.stand_in = True
        leaver.save(update_fields=["left", "stand_in"])
    for event in table.position.events:
        if isinstance(event, Called):
            notices.Caught.post(table, event)
        elif isinstance(event, WentOut):
            notices.WentOut.post(table, table.seats[event.seat])
    if table.position.order:
        finish(table)
        return
    looks.follow(table, action, arrived_at or move.at)
    turn_ended = table.to_play != last_to_play
    if turn_ended and last_to_play.lapses and last_to_play.is_manned and actor != Actor.CLOCK:
        last_to_play.lapses = 0
        last_to_play.save(update_fields=["lapses"])
    _await_next(table, afresh=turn_ended and last_to_play == table.awaited)
    deadlines.restart_card(table)


def _await_next(table: Table, *, afresh: bool = False) -> None:
    """Work out whom the game waits for, as happens after every action and every other change.
    Each turn, or sitting, has one deadline and one reminder."""
    game, before = table.game, table.game.awaited
    game.awaited = _seat_to_await(table)
    if afresh or game.awaited != before or deadlines.is_timed(table) != bool(game.deadline):
        deadlines.restart_turn(table)
        reminders.turn_began(table)


def _seat_to_await(table: Table) -> int:
    """The seat to play or, where turns have looks, the first person from there. The game cannot
    get past that person, so every look on the way is theirs."""
    turn = table.position.turn
    if not table.game.kind.has_looks:
        return turn
    if table.phase is Phase.LOOKING:  # even if someone before the looker has come back
        return table.number_of(table.awaited)
    in_order = [turn, *table.position.others_in(turn)]
    return next((number for number in in_order if table.seats[number].is_manned), turn)


def finish(table: Table) -> None:
    """End a game, whether it was played out or voided."""
    game = table.game
    game.status, game.ended_at = Status.OVER, timezone.now()
    game.turn = game.awaited = game.deadline = game.card_deadline = None
    looks.unveil(table)
    signals.finishing.send(Game, table=table)
    results.record(table)
    history.remember(game, table.moment)
    reminders.game_ended(game)
    notices.Ended.post(table)


def leave(table: Table, seat: Seat, actor: Actor) -> None:
    if not table.is_playing:
        raise Refused(_("The game is not being played."))
    act(table, Leave(table.number_of(seat)), actor)


def leave_deals(deals: QuerySet[Game], user_id: int, actor: Actor) -> None:
    """Take a player out of each of these deals in which they still hold cards."""
    for game_id in list(deals.values_list("pk", flat=True)):
        with locked(game_id) as table:
            if (seat := table.seat_of(user_id)) and table.holds_cards(seat):
                with saving(table):
                    leave(table, seat, actor)


def return_to(game_id: str, seat_id: int) -> Table:
    """A player who was away has opened the table."""
    with editing(game_id) as table:
        seat = next(seat for seat in table.seats if seat.pk == seat_id)
        # Snap's count must never start on a card that the player did not lift.
        while table.game.snap and seat.stand_in and table.to_play == seat and table.view.spots:
            act(table, bots.right_move(table.view), Actor.STAND_IN)
        _come_back(table, seat)
    return table


def _come_back(table: Table, seat: Seat) -> None:
    """Take a seat back from its stand-in."""
    if not seat.stand_in or seat.left or not table.is_playing:
        return
    seat.stand_in, seat.lapses = False, 0
    seat.save(update_fields=["stand_in", "lapses"])
