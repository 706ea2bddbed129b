"""A visitor whose link leads to a table that has no seat for them."""

import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.circles import members
from games.lobby import opening, rematches, seating
from tests.support.tables import PASSWORD, begin, open_table
from zouave_site.accounts.models import User

from .test_arrivals import SIGN_UP, finished


@pytest.fixture(params=["begun", "full", "kept", "rematch", "cancelled"])
def closed(request, time, ann, ben):
    """Such a table, and what its page and the sign-up page say of it."""
    if request.param == "begun":
        return begin(ann, ben), "This game has begun", "game has begun"
    if request.param == "cancelled":
        seating.cancel((game := open_table(ann)).pk, ann)
        return game, "This table was called off", "That table was called off"
    last = finished(ann, ben)
    if request.param == "full":
        game = open_table(ann, pace="30s")
        time.passes(minutes=2)
        seating.join(game.pk, ben)
    else:
        game = (
            opening.invite(ann, ben) if request.param == "kept" else rematches.rematch(last.pk, ann)
        )
    return game, "This table has no free seat", "taken or kept"


@pytest.mark.parametrize("signup", ["open", "invite"])
def test_a_visitor_is_told_before_being_asked_to_sign_up(client, settings, closed, signup):
    settings.SIGNUP, (game, told, _) = signup, closed
    address = game.get_absolute_url()

    for page in (client.get(address), client.post(f"{address}join/", follow=True)):
        assertContains(page, told)
        assert not re.search("take a seat|invites you", page.text, re.IGNORECASE)
        assert ("/accounts/signup/" in page.text) == (signup == "open")
    assertNotContains(client.get(f"/accounts/signup/?next={address}join/"), "has invited you")


def test_a_closed_site_takes_nobody_by_such_a_link_and_says_why(client, settings, closed):
    settings.SIGNUP, (game, _, why) = "invite", closed

    page = client.post("/accounts/signup/", SIGN_UP | {"next": f"/games/{game.pk}/join/"})

    assertContains(page, why)
    assert not User.objects.filter(username="Dee").exists()


def test_a_visitor_whose_table_fills_while_they_read_is_told_at_the_sign_up(client, ann, ben):
    game = open_table(ann)
    client.get(game.get_absolute_url())
    assertNotContains(client.get("/accounts/signup/"), "no seat left")

    seating.join(game.pk, ben)

    assertContains(client.get("/accounts/signup/"), "has begun, so it has no seat left")


def test_a_circles_replaced_link_promises_nothing(client, settings, ann):
    circle = members.create(ann, "Us")
    client.get(circle.get_absolute_url())
    assertContains(client.get("/accounts/signup/"), "Ann has invited you")

    members.replace_link(circle, ann, circle.link)

    assertNotContains(client.get("/accounts/signup/"), "has invited you")
    settings.SIGNUP = "invite"
    assertContains(client.get("/accounts/signup/"), "That link no longer invites anyone.")


def test_an_unlisted_game_shows_a_visitor_nothing_and_lets_its_players_sign_in(client, ann, ben):
    address = begin(ann, ben).get_absolute_url()
    page = client.get(address).text
    assert not re.search(r'\b(Ann|Ben)\b|id="table"', page)

    onward = re.search(r'name="next" value="(.*?)"', page)[1]
    reply = client.post("/accounts/login/", {"login": "Ben", "password": PASSWORD, "next": onward})

    assertRedirects(reply, address)


def test_a_watcher_who_signs_up_goes_back_to_the_game_unrefused(client, ann, ben):
    address = begin(ann, ben, listed=True).get_absolute_url()

    assertRedirects(client.post("/accounts/signup/", SIGN_UP | {"next": address}), address)


def test_a_visitor_who_has_been_told_is_not_refused_again_on_signing_up(client, ann, ben):
    game = open_table(ann)
    client.get(game.get_absolute_url())
    seating.join(game.pk, ben)
    client.get(game.get_absolute_url())

    assertNotContains(client.post("/accounts/signup/", SIGN_UP, follow=True), "Too late")
