import pytest
from pytest_django.asserts import assertContains

from games.circles import members
from games.lobby import opening, seating
from games.models import Game, Notice
from games.players import blocks
from games.words import Refused
from tests.games.players.test_ratings import beat
from tests.support.reading import worded
from tests.support.tables import read


def test_only_those_whom_one_has_met_can_be_invited(client_of, ann, ben, cy, mona):
    beat(ann, ben)
    members.join(members.create(cy, "Us"), ann)

    def is_offered(name):
        return "Invite to a game" in client_of(ann).get(f"/players/{name}/").text

    assert [is_offered(name) for name in ("Ben", "Cy", "Mona", "Ann")] == [True, True, False, False]
    blocks.block(ben, ann)
    for invitee in (ben, mona):
        with pytest.raises(Refused, match="You can invite players that"):
            opening.invite(ann, invitee)


def test_an_invitation_keeps_a_seat_and_sends_one_notice(client_of, ann, ben, cy):
    beat(ann, ben)

    for _ in range(2):
        client_of(ann).post("/players/Ben/invite/")

    game = Game.objects.get(status="waiting")
    item = worded(Notice.objects.get(kind="invited"))
    assert (item.notice.user, item.headline) == (ben, "Ann invites you to a game")
    assertContains(client_of(ben).get("/"), "A seat is kept for you")
    with pytest.raises(Refused, match="kept for another player"):
        seating.join(game.pk, cy)
    seating.join(game.pk, ben)
    assert read(game).is_playing
