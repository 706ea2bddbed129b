from datetime import date

import pytest

from games.daily import summaries
from games.daily.scoring import Tally
from games.models import Run


@pytest.mark.parametrize(("place", "came"), [(1, "Won"), (2, "Came second"), (3, "ZOUAVED")])
@pytest.mark.parametrize(
    ("faults", "how"), [(0, "without a fault"), (1, "with 1 fault"), (2, "with 2 faults")]
)
def test_a_run_is_told_alike_to_its_player_and_in_the_line_to_share(place, came, faults, how):
    run = Run(date=date(2031, 3, 1), place=place, faults=faults, seconds=65)
    told = f"{came} {how} in 1:05"

    assert summaries.summary(run) == told
    assert summaries.line_to_share(run, Tally(0, 0, 0), streak=1) == f"Zouave, 1 March: {told}."


@pytest.mark.parametrize(
    ("tally", "row"), [(Tally(3, 1, 2), "🟩🟩🟩🟨🟥🟥"), (Tally(2, 0, 23), "🟩2 🟥23")]
)
def test_the_line_has_sorted_squares_and_tells_of_extra_time_and_a_streak(tally, row):
    run = Run(date=date(2031, 3, 1), place=1, faults=3, seconds=65, extra_time=True)

    assert summaries.line_to_share(run, tally, streak=4) == (
        f"Zouave, 1 March: {row} Won with 3 faults in 1:05. With extra time. 4 days in a row."
    )
