import pytest

from games.circles import members
from games.moderation import sanctions
from games.players import personal_data


@pytest.fixture
def circle(time, ann, ben, cy):
    """Ann organises it, and Ben joined before Cy."""
    circle = members.create(ann, "The Family")
    for member in (ben, cy):
        time.passes(minutes=1)
        members.join(circle, member)
    return circle


@pytest.fixture(params=["leaves", "is suspended", "is deleted"])
def organiser_goes(request, circle, ann, mona):
    if request.param == "leaves":
        members.leave(circle, ann)
    elif request.param == "is suspended":
        sanctions.suspend(ann, mona, "Rude.")
    else:
        personal_data.delete(ann)
