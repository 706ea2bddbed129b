"""`make faults` is the long run."""

import logging
import os

import hypothesis
from django.core.management import call_command
from hypothesis.stateful import run_state_machine_as_test

from tests.support.caches import forget_everything
from tests.support.clocks import BEGINNING, Time
from tests.support.seeds import SEED

from .life import Life

LIVES = int(os.environ.get("LIVES", 10))
STEPS = int(os.environ.get("STEPS", 20))


def test_whatever_happens_every_game_keeps_its_promises(transactional_db, traveller, dice, caplog):
    @hypothesis.seed(SEED)
    def new_life():
        call_command("flush", interactive=False, verbosity=0)
        forget_everything()
        dice.seed(SEED)
        traveller.move_to(BEGINNING)
        return Life(Time(traveller), dice)

    size = hypothesis.settings(
        max_examples=LIVES, stateful_step_count=STEPS, suppress_health_check=hypothesis.HealthCheck
    )
    run_state_machine_as_test(new_life, settings=size)

    # The clock and the other jobs log what they cannot do, and carry on.
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []
