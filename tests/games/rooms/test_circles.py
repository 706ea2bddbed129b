import pytest

from games.circles import members
from games.lobby import seating
from games.models import Game
from games.players import blocks
from tests.games.notices.scenes import headlines
from tests.support.tables import do, fez_wearers, make_user


@pytest.fixture
def circle(time, ann, ben, cy):
    circle = members.create(ann, "The Family")
    for member in (ben, cy):
        members.join(circle, member)
    return circle


def play_together(client, circle):
    return client.post(f"{circle.get_absolute_url()}together/").url


def test_any_member_opens_the_one_table_and_the_others_are_told(client_of, circle, ann, ben, cy):
    blocks.block(cy, ben)
    assert "Play together now" in client_of(ben).get(circle.get_absolute_url()).text

    address = play_together(client_of(ben), circle)

    (news,) = headlines(client_of(ann).get("/"))
    assert news.endswith("is playing together now")
    assert headlines(client_of(cy).get("/")) == []
    assert f'href="{address}"' in client_of(ann).get(circle.get_absolute_url()).text
    assert play_together(client_of(ann), circle) == address
    assert Game.objects.values_list("pace", "host").get() == ("none", ben.pk)
    assert headlines(client_of(ann).get("/")) == []


def test_an_outsider_cannot(client_of, circle):
    play_together(client_of(make_user("Dot")), circle)

    assert not Game.objects.exists()


def test_it_moves_the_fez_among_members_and_not_the_standings(client_of, time, circle, ann, ben):
    dot = make_user("Dot")

    def play(loser):
        time.passes(minutes=5)
        play_together(client_of(ann), circle)
        game = Game.objects.get(status="waiting")
        seating.join(game.pk, loser)
        seating.start(game.pk, ann, fill=False)
        do(game, loser, "leave")
        return fez_wearers(circle)

    assert play(ben) == play(dot) == {ben.pk}
    assert not circle.seasons.exists()
