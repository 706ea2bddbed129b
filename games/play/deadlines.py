"""How long a player has, and when the clock must next look at a table."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Pace, Seat, Status
from games.rules import Action, Lift
from games.words import Refused

from . import bots, looks
from .table import Table

INVITATION_LASTS = timedelta(days=14)
ABANDONED_AFTER = timedelta(days=1)  # at a table with no clock, whether or not it has begun
HOST_IS_MISSED_AFTER = timedelta(minutes=2)
HOST_IS_GONE_AFTER = timedelta(minutes=5)  # for which they have let another's absence go on


def is_timed(table: Table) -> bool:
    """Whether the awaited seat has a deadline. A person who is alone with bots has none."""
    kind, has_company = table.game.kind, table.has_several_people
    return kind.ends_at_its_deadline or (kind.has_clock and table.awaited.is_manned and has_company)


def restart_turn(table: Table) -> None:
    game, seat = table.game, table.awaited
    game.deadline = game.kind.ends_at(game) if game.kind.ends_at else None
    if not game.deadline and seat.user and is_timed(table):
        start = timezone.now()
        if seat.user.holiday_until and game.kind.pauses_for_holidays:
            start = max(start, seat.user.holiday_until)
        game.deadline = start + Pace(game.pace).duration


def restart_card(table: Table) -> None:
    """Start Snap's count afresh, as happens with each card and after whatever interrupts it."""
    game = table.game
    game.card_deadline = None
    if (
        table.view.held
        and table.to_play.is_manned
        and (seconds := snap_seconds(table, table.to_play))
    ):
        first = looks.FOR_WINDING_BACK if looks.winds_back(table.position.events) else 0
        shown = timedelta(seconds=first + seconds)
        game.card_deadline = timezone.now() + shown + looks.NETWORK_MARGIN


def counting_down_to(table: Table, seat: Seat) -> datetime | None:
    """When this player's time ends, if it is a matter of seconds: a look, a card or a live turn."""
    game = table.game
    if seat != table.awaited:
        return None
    return _count_ends_at(table) or (game.deadline if game.is_live else None)


def snap_seconds(table: Table, seat: Seat) -> int:
    """What a player has for each card, or 0 if there is no count."""
    return table.game.snap * (looks.time_factor(table, seat) or 0)


def lift_allowed_at(table: Table) -> datetime | None:
    """When the next lift may close a turn: at a live table, everyone gets a moment to call."""
    if bots.has_live_pause(table) and table.view.open and not table.view.held:
        return table.game.moved_at + bots.LIVE_PAUSE
    return None


def check_pause(table: Table, action: Action, arrived_at: datetime) -> None:
    allowed_at = lift_allowed_at(table)
    if action == Lift(table.position.turn) and allowed_at and arrived_at < allowed_at:
        raise Refused(_("One moment: everyone gets two seconds to call before you lift."))


def due_at(table: Table) -> datetime | None:
    game = table.game
    if game.status != Status.PLAYING:
        return game.created_at if table.is_ready else game.deadline
    if table.leaver:
        return game.created_at
    plan = bots.plan(table)
    # A look, or a card lifted under Snap, gets all its seconds however late it was begun.
    times = (_count_ends_at(table) or game.deadline, plan.at if plan else None, abandoned_at(game))
    return min(filter(None, times), default=None)


def abandoned_at(game: Game) -> datetime | None:
    return None if game.kind.has_clock else game.moved_at + ABANDONED_AFTER


def _count_ends_at(table: Table) -> datetime | None:
    return table.look.ends_at if table.look else table.game.card_deadline


def may_replace_from(table: Table, asker: Seat) -> datetime | None:
    """When this player may seat a stand-in for the one whom the game waits for, if ever. The host
    always may. The others soon may if the host is that one or is no longer playing."""
    game = table.game
    if game.kind.has_clock or not table.is_playing or not table.awaited.is_manned:
        return None
    if asker == table.awaited or not asker.is_manned:
        return None
    if asker.user_id == game.host_id:
        return game.moved_at
    host = table.seat_of(game.host_id)
    is_in_charge = host and host != table.awaited and host.is_manned and table.holds_cards(host)
    return game.moved_at + (HOST_IS_GONE_AFTER if is_in_charge else HOST_IS_MISSED_AFTER)


def warn_at(game: Game) -> datetime | None:
    """When a slow turn has a quarter of its time left."""
    return game.deadline - Pace(game.pace).duration / 4 if game.deadline else None


def is_near(game: Game) -> bool:
    return (at := warn_at(game)) is not None and at <= timezone.now()
