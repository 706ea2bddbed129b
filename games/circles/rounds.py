"""Dealing a circle's rounds, by hand or when they are due."""

from collections import Counter
from datetime import timedelta
from functools import partial
from typing import Any

from django.forms import model_to_dict
from django.utils import timezone

from games import lobby
from games.lobby import dealing
from games.lobby.seating import has_room_for_a_table
from games.models import Block, Circle, Game, Seat
from games.rules import Refused
from games.state.failures import put_off_on_failure
from games.state.table import Table
from zouave_site.accounts.models import User

from . import members, seating

MAX_IN_PLAY = 3  # of the circle's games in which a member still holds cards
ROUNDS_REMEMBERED = 5
BATCH = 10
RETRY_AFTER = timedelta(minutes=10)


def deal(circle: Circle, organiser: User, number: int | None) -> None:
    """Deal the round of this number unless it has been dealt. Without a number, a request that
    comes on the heels of a round is taken for the same one."""
    with members.editing(circle):
        members.require_organiser(circle, organiser)
        just_dealt = circle.dealt_at and circle.dealt_at > timezone.now() - members.DOUBLE_TAP
        if just_dealt if number is None else number <= circle.rounds:
            return
        if not _deal(circle):
            raise Refused(
                "A round needs two members who can sit together. Left out are those who are not "
                f"dealt in, are on holiday, or hold cards in {MAX_IN_PLAY} of the circle's games."
            )


def change_setup(circle: Circle, organiser: User, **fields: Any) -> None:
    with members.editing(circle):
        members.require_organiser(circle, organiser)
        if (every := fields.get("every", circle.every)) != circle.every:
            circle.next_round_at = timezone.now() + timedelta(days=every) if every else None
        for name, value in fields.items():
            setattr(circle, name, value)
        circle.save()


def deal_due() -> bool:
    """Says whether more may be waiting."""
    due = Circle.objects.filter(next_round_at__lte=timezone.now())
    circles = list(due.order_by("next_round_at")[:BATCH])
    for circle in circles:
        later = timezone.now() + RETRY_AFTER
        put_off = partial(due.filter(pk=circle.pk).update, next_round_at=later)
        with put_off_on_failure(f"The round of circle {circle.pk}", put_off):
            _deal_if_due(circle)
    return len(circles) == BATCH


def _deal_if_due(circle: Circle) -> None:
    with members.editing(circle):
        due_at, now = circle.next_round_at, timezone.now()
        if due_at is None or due_at > now:  # another server got here first
            return
        # However long the site was down, it makes up one round.
        period = timedelta(days=circle.every)
        circle.next_round_at = due_at + period * ((now - due_at) // period + 1)
        circle.save()
        _deal(circle)


def _deal(circle: Circle) -> bool:
    """Says whether there was a table to deal to."""
    players = [player.pk for player in _ready(circle)]
    blocks = Block.objects.filter(blocker__in=players, blocked__in=players)
    pairs = {seating.Pair(pair) for pair in blocks.values_list("blocker", "blocked")}
    tables = seating.arrange(players, pairs, _latest_tables(circle, len(players)), dealing.dice)
    for table in tables:
        game = Game(host=circle.organiser, circle=circle, **model_to_dict(circle, members.SETUP))
        lobby.open_dealt(game, [Seat(user_id=user_id) for user_id in table])
    if tables:
        circle.rounds, circle.dealt_at = circle.rounds + 1, timezone.now()
        circle.save()
    return bool(tables)


def _ready(circle: Circle) -> list[User]:
    in_play = Counter(
        table.seats[number].user_id
        for table in map(Table, circle.games.filter(ended_at=None))
        for number in table.position.contenders
    )
    willing = circle.memberships.active().filter(dealt_in=True).select_related("user")
    return [
        user
        for user in (membership.user for membership in willing)
        if not user.is_on_holiday and in_play[user.pk] < MAX_IN_PLAY and has_room_for_a_table(user)
    ]


def _latest_tables(circle: Circle, player_count: int) -> list[list[int]]:
    count = ROUNDS_REMEMBERED * (player_count // seating.MAX_SEATS + 1)
    games = circle.games.order_by("-created_at").prefetch_related("seats")[:count]
    return [[seat.user_id for seat in game.seats.all() if seat.user_id] for game in games]
