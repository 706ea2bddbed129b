"""What a circle's pages and news say to each of its members."""

import re

import pytest

from games.circles import members, rounds
from games.lobby import seating
from games.models import Circle, Notice
from games.moderation import reports, rulings
from games.players import blocks, holidays
from tests.games.notices.scenes import got_it, headlines
from tests.support.tables import PASSWORD, make_user, open_table

LEFT_OUT = "The last round of “The Family” did not seat everyone"
NOT_DEALT = "A round of “The Family” could not be dealt"


@pytest.fixture
def news(client_of):
    """Leaving aside that a round's game has begun."""
    return lambda user: [h for h in headlines(client_of(user).get("/")) if "begun" not in h]


@pytest.fixture
def both_pages(circle, client_of):
    return lambda user: [client_of(user).get(at).text for at in ("/", circle.get_absolute_url())]


@pytest.fixture
def round_is_due(circle, time, ann):
    rounds.change_setup(circle, ann, every=3)

    def round_is_due():
        time.passes_with_the_site_down(days=3)
        rounds.deal_due()

    return round_is_due


def test_a_removed_member_is_told_until_they_are_back(circle, time, news, ann, cy):
    members.remove(circle, ann, cy)
    members.allow_back(circle, ann, cy.pk)
    assert news(cy) == ["You were removed from “The Family”"]

    time.passes(minutes=1)
    members.join(circle, cy)
    members.leave(circle, cy)

    assert news(cy) == []


def test_a_closed_circle_is_told_without_its_name_or_the_report(
    circle, news, client_of, ann, ben, cy, mona
):
    rulings.rule(reports.file(circle, ben, "A slur."), mona, "close", "As Ben says.")

    assert news(ann) == ["A moderator closed a circle that you organised"]
    assert news(cy) == ["A moderator closed a circle of yours, which Ann organised"]
    assert not re.search("Family|slur|Ben", client_of(cy).get("/").text)


def test_the_last_to_leave_is_not_told_that_it_closed(news, ann):
    members.leave(members.create(ann, "Just me"), ann)
    assert news(ann) == []


@pytest.mark.usefixtures("organiser_goes")
def test_a_new_organiser_is_told(circle, news, ben, cy):
    assert (news(ben), news(cy)) == (["You now organise “The Family”"], [])

    members.leave(circle, ben)

    assert news(ben) == []


def test_an_organiser_is_told_that_the_circle_lost_its_name(circle, news, ann, ben):
    members.take_name_away(circle)
    assert (news(ann), news(ben)) == (["A moderator took your circle's name away"], [])


def test_an_organiser_is_told_whom_a_round_left_out_until_they_have_looked(
    circle, round_is_due, news, client_of, ann, ben, cy
):
    address = circle.get_absolute_url()
    holidays.begin(cy, 5)
    round_is_due()
    client_of(ann).head(address)
    client_of(ann).get(address, headers={"HX-Request": "true"})
    assert (news(ann), news(ben)) == ([LEFT_OUT], [])

    assert "<bdi>Cy</bdi> (on holiday)." in client_of(ann).get(address).text
    assert news(ann) == []

    round_is_due()
    assert news(ann) == []
    assert "Left out" not in client_of(ann).get(address).text


def test_sitting_out_is_no_news_to_the_organiser(circle, round_is_due, news, ann, cy):
    members.sit_out(circle, cy)
    round_is_due()
    assert (circle.games.count(), news(ann)) == (1, [])


def test_a_round_that_cannot_be_dealt_is_told_once_until_it_is_seen(
    circle, round_is_due, news, client_of, ann, ben, cy
):
    for member in (ben, cy):
        members.sit_out(circle, member)
    round_is_due()
    round_is_due()
    assert Notice.objects.filter(medium="push").count() == 1
    client_of(ann).post("/", got_it(client_of(ann).get("/")))
    round_is_due()
    assert news(ann) == [NOT_DEALT]

    members.join(circle, ben)
    round_is_due()

    assert news(ann) == []


@pytest.mark.parametrize(
    "why", ["are on holiday", "hold cards in three", "sit at as many tables as"]
)
def test_a_member_whom_rounds_leave_out_is_told_why(circle, both_pages, monkeypatch, ann, cy, why):
    assert all("You are dealt in." in page for page in both_pages(cy))

    if "holiday" in why:
        holidays.begin(cy, 5)
    elif "cards" in why:
        for number in (1, 2, 3):
            rounds.deal(circle, ann, number)
    else:
        open_table(cy)
        monkeypatch.setattr(seating, "MAX_OPEN_TABLES", 1)

    for page in both_pages(cy):
        assert f"Rounds leave you out while you {why}" in page
        assert "You are dealt in" not in page


def test_a_member_who_had_no_seat_is_told_so_and_nobody_of_the_block(
    circle, both_pages, ann, ben, cy
):
    for member in (ann, ben):
        blocks.block(member, cy)

    rounds.deal(circle, ann, 1)

    assert all("The last round had no seat for you." in page for page in both_pages(cy))
    assert "<bdi>Cy</bdi> (no seat could be found)." in both_pages(ann)[1]
    assert not any("block" in page for page in both_pages(cy))


@pytest.mark.parametrize("then", ["", "join/"])
def test_a_replaced_link_says_so_first_and_lets_a_member_sign_in(circle, client, ann, then):
    old = circle.get_absolute_url()
    members.replace_link(circle, ann, circle.link)

    page = client.post(old + then) if then else client.get(old)

    assert page.status_code == 404
    assert "This link invites nobody" in page.text
    assert not re.search(f"signup|Family|{circle.link}", page.text)
    sign_in = re.search(r'Already a member\? <a href="(.*?)"', page.text)[1]
    reply = client.post(sign_in, {"login": "Ben", "password": PASSWORD}, follow=True)
    assert reply.redirect_chain[-1][0] == circle.get_absolute_url()


def test_a_replaced_link_does_not_ask_a_player_to_sign_in_again(circle, client_of, ann):
    old = circle.get_absolute_url()
    members.replace_link(circle, ann, circle.link)
    page = client_of(make_user("Dot")).get(old).text
    assert ("This link invites nobody" in page, "Sign in" in page) == (True, False)


def test_a_right_to_left_name_cannot_reorder_a_sentence(circle, news, ann, cy):
    Circle.objects.update(name="משפחה 1")
    members.remove(circle, ann, cy)
    assert news(cy) == ["You were removed from “\u2068משפחה 1\u2069”"]
