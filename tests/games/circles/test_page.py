"""A circle's page: its next step, and the way to it."""

import re

import pytest

from games.circles import members, rounds
from games.models import Circle
from tests.support.tables import begin, make_user, play_rightly, read


@pytest.fixture
def page(circle, client_of):
    return lambda user, **query: client_of(user).get(circle.get_absolute_url(), query)


def test_each_viewer_has_one_next_step(circle, page, ann, ben, cy):
    def steps(user):
        return re.findall(r'class="button primary[^>]*>\s*(.*?)\s*<', page(user).text)

    members.sit_out(circle, cy)
    assert [steps(ann), steps(ben)] == [["Deal a round now"], ["Warm up while you wait"]]
    assert steps(cy) == ["Deal me in"]
    rounds.change_setup(circle, ann, every=Circle.Every.WHEN_OVER)
    assert steps(ann) == ["Share the link"]

    rounds.deal(circle, ann, 1)

    first = read(circle.games.get()).awaited.user
    assert steps(first) == ["Play your turn"]
    assert steps(ben if first == ann else ann) == ["Play today's deal"]


def test_a_large_circle_pictures_the_viewer_and_counts_the_rest(circle, page):
    for number in range(8):
        members.join(circle, last := make_user(f"Cousin{number}"))
    overview = page(last).context["overview"]
    assert (overview.pictured[0].user, len(overview.pictured), overview.unpictured) == (last, 8, 3)


def test_the_list_of_circles_is_skipped_when_there_is_no_choice(circle, client_of, ben):
    dot = make_user("Dot")
    assert "You are in none yet" in client_of(dot).get("/circles/").text
    assert client_of(ben).get("/circles/").url == circle.get_absolute_url()

    members.create(dot, "Chess Club").memberships.create(user=ben, state="invited")
    both = client_of(ben).get("/circles/").text
    assert "The Family" in both
    assert "<bdi>Dot</bdi> invites you" in both

    members.leave(circle, ben)
    assert "Chess Club" in client_of(ben).get("/circles/").text


def test_a_form_that_the_circle_has_overtaken_says_that_it_did_nothing(client_of, circle, ann):
    client, address = client_of(ann), circle.get_absolute_url()
    for done, repeated, form in (
        ("Round 1 is dealt.", "Round 1 had been dealt already", ("deal/", {"round": 1})),
        ("has a new link", "had been replaced already", ("link/", {})),
    ):
        assert done in client.post(address + form[0], form[1], follow=True).text
        again = client.post(address + form[0], form[1], follow=True).text
        assert repeated in again
        assert done not in again


def test_a_circle_that_is_made_at_a_table_is_named_in_each_readers_language(
    client_of, time, ann, ben
):
    game = play_rightly(begin(ann, ben)).game

    made = client_of(ann).post(f"/games/{game.pk}/circle/", headers={"Accept-Language": "de"})

    page = client_of(ann).get(made.url, headers={"Accept-Language": "fr"})
    assert "Le Cercle du samedi" in page.text


def test_a_circle_is_offered_only_to_those_who_are_not_in_one_together(
    client_of, circle, ann, ben, mona
):
    def offered(*players):
        game = play_rightly(begin(*players)).game
        return "Make us a circle" in client_of(ann).get(game.get_absolute_url()).text

    assert (offered(ann, ben), offered(ann, ben, mona)) == (False, True)


def test_an_open_pages_refresh_leaves_a_note_for_the_page_that_is_coming(circle, client_of, ann):
    client, address = client_of(ann), circle.get_absolute_url()
    client.post(f"{address}deal/", {"round": 1})

    for open_page in (address, "/"):
        assert client.get(open_page, headers={"HX-Request": "true"}).status_code == 200

    assert "Round 1 is dealt." in client.get(address).text
