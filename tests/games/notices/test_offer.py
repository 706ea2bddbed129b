"""A player is asked once, after their first slow turn, whether to be told of the next."""

import re

import pytest

from games.models import Frequency, Medium
from games.notices import reach
from tests.support.tables import GLANCE, PASSWORD, begin, do


def is_asked(client, game):
    page = client.get(game.get_absolute_url()).text
    return 'data-onward="step"' in page and 'id="tell-me"' in page


@pytest.fixture
def played(time, ann, ben):
    game = begin(ann, ben, **GLANCE)
    do(game, ann, "lift", "own")
    return game


def test_it_comes_after_the_turn_and_not_while_waiting_for_it(time, client_of, ann, ben):
    game = begin(ann, ben, **GLANCE)
    assert [is_asked(client_of(user), game) for user in (ann, ben)] == [False, False]
    time.passes(hours=5)

    do(game, ann, "lift", "own")

    assert [is_asked(client_of(user), game) for user in (ann, ben)] == [True, False]


def test_it_outlasts_a_reload_and_is_not_asked_at_the_next_visit(played, time, client_of, ann):
    assert [is_asked(client_of(ann), played) for _ in range(2)] == [True, True]
    time.passes(hours=1)

    assert not is_asked(client_of(ann), played)


def test_once_it_is_opened_the_flow_goes_on(played, client_of, ann):
    client = client_of(ann)

    page = client.get(f"/accounts/notices/offer/?after={played.pk}").text

    assert f'href="/games/next/?after={played.pk}">Not now' in page
    assert 'id="by-mail"' not in page
    assert not is_asked(client, played)


def test_mail_is_offered_where_the_site_sends_it(settings, client_of, ann):
    settings.SENDS_MAIL = True

    assert 'id="by-mail"' in client_of(ann).get("/accounts/notices/offer/").text


def test_it_is_not_asked_where_nothing_could_work(settings, played, client_of, ann):
    settings.SITE_URL = "http://192.168.1.20:8000"

    assert not is_asked(client_of(ann), played)


def test_nor_of_one_who_has_chosen_or_plays_only_with_bots(played, client_of, ann, cy):
    reach.choose(ann, Medium.MAIL, Frequency.NEVER)
    alone = begin(cy, bot_count=1)
    do(alone, cy, "lift", "own")

    assert not is_asked(client_of(ann), played)
    assert 'id="tell-me"' not in client_of(cy).get(alone.get_absolute_url()).text


def test_giving_an_address_leads_back_into_the_flow(smtp, played, client_of, ann):
    client = client_of(ann)
    page = client.get(f"/accounts/notices/offer/?after={played.pk}").text
    address = re.search(r'id="by-mail".*?href="(.*?)"', page, re.S)[1]

    is_it_you = client.post(address, {"action_add": "", "email": "ann@example.org"}).url
    page = client.post(is_it_you, {"password": PASSWORD}, follow=True).text

    assert f'href="/games/next/?after={played.pk}"' in page
    assert ann.emailaddress_set.get().email == "ann@example.org"
