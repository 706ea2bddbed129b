import pytest

from games.circles import members


@pytest.fixture
def circle(time, ann, ben, cy):
    """Ann organises it, and Ben joined before Cy."""
    circle = members.create(ann, "The Family")
    for member in (ben, cy):
        time.passes(minutes=1)
        members.join(circle, member)
    return circle
