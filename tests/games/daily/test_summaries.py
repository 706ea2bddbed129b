from datetime import date

import pytest

from games.daily import summaries
from games.models import Run


@pytest.mark.parametrize(("place", "came"), [(1, "Won"), (2, "Came second"), (3, "ZOUAVED")])
@pytest.mark.parametrize(
    ("faults", "how"), [(0, "without a fault"), (1, "with 1 fault"), (2, "with 2 faults")]
)
def test_a_run_is_told_alike_to_its_player_and_in_the_line_to_share(place, came, faults, how):
    run = Run(date=date(2031, 3, 1), place=place, faults=faults, seconds=65)
    told = f"{came} {how} in 1:05"

    assert summaries.summary(run) == told
    assert summaries.line_to_share(run, streak=1) == f"Zouave, 1 March: {told}."
    run.extra_time = True
    assert summaries.line_to_share(run, streak=4) == (
        f"Zouave, 1 March: {told}, with extra time. 4 days in a row."
    )
