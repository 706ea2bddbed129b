"""Players with each other: their record, invitations, and talk that is waiting."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games import lobby, talk
from games.circles import members
from games.models import Game, Notice
from games.notices import news
from games.players import blocks
from games.rules import Refused
from tests.support.tables import begin, do, read

from .test_ratings import beat


def test_a_profile_has_our_record_and_the_listed_games_being_played(client_of, ann, ben, cy):
    for winner, loser in ((ann, ben), (ann, ben), (ben, ann), (cy, ben)):
        beat(winner, loser)
    listed, unlisted = begin(ben, cy, listed=True), begin(ben, cy)

    page = client_of(ann).get("/players/Ben/")

    assertContains(page, "Who finished ahead: you 2, <bdi>Ben</bdi> 1.")
    assertContains(page, listed.pk)
    assertNotContains(page, unlisted.pk)


def test_only_company_can_be_invited(client_of, ann, ben, cy, mona):
    beat(ann, ben)
    members.join(members.create(cy, "Us"), ann)

    def is_offered(name):
        return "Invite to a game" in client_of(ann).get(f"/players/{name}/").text

    assert [is_offered(name) for name in ("Ben", "Cy", "Mona", "Ann")] == [True, True, False, False]
    blocks.block(ben, ann)
    for guest in (ben, mona):
        with pytest.raises(Refused, match="You can invite players that"):
            lobby.invite(ann, guest)


def test_an_invitation_keeps_a_seat_and_sends_one_notice(client_of, ann, ben, cy):
    beat(ann, ben)

    for _ in range(2):
        client_of(ann).post("/players/Ben/invite/")

    game = Game.objects.get(status="waiting")
    item = news.tell(Notice.objects.get(kind="invited"), read(game))
    assert (item.notice.user, item.headline) == (ben, "Ann invites you to a game")
    assertContains(client_of(ben).get("/"), "A seat is kept for you")
    with pytest.raises(Refused, match="kept for another player"):
        lobby.join(game.pk, cy)
    lobby.join(game.pk, ben)
    assert read(game).is_playing


def test_unread_talk_is_marked_at_home_in_the_notice_and_once_at_the_table(client_of, ann, ben):
    game = begin(ann, ben)
    do(game, ann, "lift", "own")
    for text in ("Bravo!", "Your go."):
        talk.say(game.pk, ann, text)
    client = client_of(ben)

    def notice():
        return news.tell(Notice(user=ben, kind="turn", game=game), read(game)).detail

    assertNotContains(client_of(ann).get("/"), "New talk")
    assertContains(client.get("/"), "New talk")
    assert notice().endswith("2 unread messages wait there.")

    assertContains(client.get(game.get_absolute_url()), ">2 new<")

    assertNotContains(client.get(game.get_absolute_url()), 'id="unread"')
    assertNotContains(client.get("/"), "New talk")
    assert "unread" not in notice()
