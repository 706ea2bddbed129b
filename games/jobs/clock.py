"""The clock: it does whatever is due at each table."""

import logging
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError

from games import lobby, play
from games.models import Actor, Game, Status
from games.policy import automatic, deadlines
from games.rules import OWN, Lift, Place
from games.state.table import Table

from . import outages

logger = logging.getLogger(__name__)

BATCH = 50  # few enough that the heartbeat is never long in coming
RETRY_AFTER = timedelta(minutes=1)


def tick() -> bool:
    """Work through the tables that are due. Says whether more may be waiting."""
    # Only times before the heartbeat are acted on: any outage up to then has been given back.
    now = outages.beat()
    due = Game.objects.filter(due_at__lte=now).order_by("due_at")
    game_ids = list(due.values_list("pk", flat=True)[:BATCH])
    for game_id in game_ids:
        try:
            attend(game_id, now)
        except (OperationalError, InterfaceError):
            raise  # the database's trouble, not this game's
        except Exception:
            logger.exception("The clock failed at game %s, and will try it again", game_id)
            Game.objects.filter(pk=game_id).update(due_at=now + RETRY_AFTER)
    return len(game_ids) == BATCH


def attend(game_id: str, now: datetime) -> None:
    with play.locked(game_id) as table:
        due_at = deadlines.due_at(table)
        if due_at is None or due_at > now:  # a player or another server got here first
            Game.objects.filter(pk=game_id).update(due_at=due_at)
            return
        with play.saving(table):
            _do_what_is_due(table, now)


def _do_what_is_due(table: Table, now: datetime) -> None:
    game = table.game
    if game.status == Status.WAITING:
        lobby.call_off(table)
    elif (plan := automatic.plan(table)) and plan.at <= now:
        play.act(table, plan.action, plan.actor)
    else:
        _lapse(table, counts=game.card_deadline is None)


def _lapse(table: Table, *, counts: bool) -> None:
    seat, number = table.to_play, table.position.turn
    if not table.view.held:
        play.act(table, Lift(number), Actor.CLOCK)
    if table.is_playing:
        play.act(table, Place(number, OWN), Actor.CLOCK)
    seat.lapses = seat.lapses + 1 if counts else 0
    if seat.is_out_of_lapses and table.is_playing:
        if table.game.is_strict_about_lapses:
            play.leave(table, seat, Actor.CLOCK)
        else:
            seat.stand_in = True
    seat.save(update_fields=["lapses", "stand_in"])
