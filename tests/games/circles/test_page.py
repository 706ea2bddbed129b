"""A circle's page: its next step, its champions, and the way to it."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.circles import members, rounds
from games.models import Circle
from games.moderation import reports, rulings
from games.players import personal_data
from tests.support.tables import begin, make_user, play_rightly, read

from .test_rounds import ends_in_order


@pytest.fixture
def page(circle, client_of):
    return lambda user, **query: client_of(user).get(circle.get_absolute_url(), query)


@pytest.fixture
def champions(page, ann):
    def champions(**query):
        found = page(ann, **query).context["overview"].champions
        return {one.month.month: [user.username for user in one.users] for one in found}

    return champions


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


def test_champions_share_a_tie_skip_an_idle_month_and_heed_a_void(
    circle, time, champions, ann, ben, cy, mona
):
    ends_in_order(circle, ann, ben, cy)
    second = ends_in_order(circle, ben, ann, cy)
    case = reports.collusion(second.pk, cy, "Hm.")
    assert champions() == {}
    time.passes(days=62)
    ends_in_order(circle, cy, ann, ben)
    time.passes(days=31)
    assert champions() == {5: ["Cy"], 3: ["Ann", "Ben"]}

    rulings.rule(case, mona, "void", "Unfair.")

    assert champions() == {5: ["Cy"], 3: ["Ann"]}


@pytest.mark.parametrize("deleted", [True, False])
def test_a_title_passes_to_the_best_who_is_still_a_member(
    circle, time, champions, ann, ben, cy, deleted
):
    ends_in_order(circle, cy, ben, ann)
    time.passes(days=31)
    personal_data.delete(cy) if deleted else members.leave(circle, cy)
    assert champions() == {3: ["Ben"]}

    members.leave(circle, ben)
    assert champions() == {}  # Ann beat nobody


def test_a_page_reads_six_months_of_champions_in_one_query(circle, time, champions, ann, ben, cy):
    counts = []
    for _ in range(7):
        ends_in_order(circle, ann, ben, cy)
        time.passes(days=31)
        with CaptureQueriesContext(connection) as queries:
            shown = champions()
        counts.append(sum('AS "beaten"' in query["sql"] for query in queries))

    assert counts == [2] * 7  # the other is for the standings
    assert list(shown) == [9, 8, 7, 6, 5, 4]
    assert list(champions(month="2031-04")) == [3]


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
