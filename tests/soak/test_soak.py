"""`make faults` is the long run."""

import logging
import os
import random
import secrets
from datetime import UTC, datetime

import hypothesis
import pytest
import time_machine
from django.core.cache import caches
from django.core.management import call_command
from hypothesis.stateful import run_state_machine_as_test

from games.lobby import dealing
from games.state import history
from tests.support.clocks import Time

from .life import Life

LIVES = int(os.environ.get("LIVES", 10))
STEPS = int(os.environ.get("STEPS", 20))
BEGINNING = datetime(2031, 3, 1, 12, tzinfo=UTC)


@pytest.fixture
def dice(monkeypatch, settings):
    """They decide every deal, id and choice of a bot, so that a failure can be played again."""
    seeded = random.Random()
    settings.SECRET_KEY = "the same on every run"
    monkeypatch.setattr(dealing, "dice", seeded)
    monkeypatch.setattr(secrets, "choice", seeded.choice)
    monkeypatch.setattr(secrets, "token_bytes", seeded.randbytes)
    yield seeded
    empty_the_caches()


def empty_the_caches():
    """The ids of games and players come round again."""
    for cache in caches.all():
        cache.clear()
    history._latest.clear()
    history._whole.clear()


def test_whatever_happens_every_game_keeps_its_promises(transactional_db, dice, caplog):
    def new_life():
        call_command("flush", interactive=False, verbosity=0)
        empty_the_caches()
        dice.seed(-1860)
        traveller.move_to(BEGINNING)
        return Life(Time(traveller), dice)

    size = hypothesis.settings(
        max_examples=LIVES, stateful_step_count=STEPS, suppress_health_check=hypothesis.HealthCheck
    )
    with time_machine.travel(BEGINNING, tick=False) as traveller:
        run_state_machine_as_test(new_life, settings=size)

    # The clock and the other jobs log what they cannot do, and carry on.
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []
