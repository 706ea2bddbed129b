import pytest

from games.lobby import seating
from tests.support.tables import gather, rigged, stack


@pytest.fixture
def waiting(time, ann, ben, cy):
    return gather(ann, ben, cy)


@pytest.fixture
def game(waiting, ann):
    """Ann, who is the host, plays first. Her first card belongs on the table."""
    with rigged(stack("5S", "6H 2D", "AC", "AD", size=52)):
        seating.start(waiting.pk, ann, fill=False)
    waiting.refresh_from_db()
    return waiting
