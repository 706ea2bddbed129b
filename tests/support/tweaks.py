"""Changes to a server that no setting can make. Each is a function, which is given one like
`setattr` to make them with. `@tweaked(one, another)` applies them to a test's `site`."""

import random
import re
from datetime import timedelta

import pytest
from django.db import connection

from games import jobs
from games.chance import dice
from games.circles.seasons import attend_to_due
from games.notices import push_service
from games.play import deadlines, looks, outages
from games.table import upkeep

LOCAL_ENDPOINT = re.compile(r"http://127\.0\.0\.1:\d+/\w+")
LONG = timedelta(minutes=10)  # far longer than any test waits for anything

tweaked = pytest.mark.tweaks.with_args


def let_no_count_run_out(patch):
    """A card's count and a live turn's look as usual, but the server waits on. A look plays at its
    usual pace, and then stays on its last card. A busy machine is not taken for a stall."""
    restart_turn = deadlines.restart_turn

    def restart_a_long_turn(table):
        restart_turn(table)
        if table.game.is_live and table.game.deadline:
            table.game.deadline += LONG

    patch(deadlines, "restart_turn", restart_a_long_turn)
    patch(looks, "NETWORK_MARGIN", LONG)
    patch(looks, "AFTER_THE_LAST_CARD", LONG.total_seconds())
    patch(outages, "STALL", LONG)
    # A test that plays a whole game at once leaves its server few gaps to take SQLite's lock in.
    if connection.vendor == "sqlite":
        connection.settings_dict["OPTIONS"]["timeout"] = LONG.total_seconds()


def push_to_loopback_only(patch):
    patch(push_service, "KNOWN_ENDPOINT", LOCAL_ENDPOINT)


def deal_short_games(patch):
    """Two players finish this shuffle of 28 cards in 23 actions."""
    shuffled = dice.sample

    def sample(items, count):
        return (random.Random(672).sample if count == 28 else shuffled)(items, count)

    patch(dice, "sample", sample)


def catch_up_often(patch):
    patch(upkeep, "TABLES_CHECKED_EVERY", 0.2)
    patch(upkeep, "SIGN_INS_CHECKED_EVERY", 0.2)


def never_catch_up(patch):
    """So that a page hears only what the channel layer brings it."""
    patch(upkeep, "TABLES_CHECKED_EVERY", 3600)
    patch(upkeep, "SIGN_INS_CHECKED_EVERY", 3600)


def attend_to_seasons_at_once(patch):
    patch(jobs, "JOBS", [(job, 0.05 if job is attend_to_due else rest) for job, rest in jobs.JOBS])
