import pytest

from games import lobby
from tests.support.tables import gather, rigged, stack


@pytest.fixture
def waiting(time, ann, ben, cy):
    return gather(ann, ben, cy)


@pytest.fixture
def game(waiting, ann):
    """Ann, who is the host, plays first. Her first card belongs on the table."""
    with rigged(stack("5S", "6H 2D", "AC", "AD", size=52)):
        lobby.start(waiting.pk, ann, fill=False)
    waiting.refresh_from_db()
    return waiting
