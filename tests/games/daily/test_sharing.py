"""A result's link, from making it to the two results side by side. It is noon UTC on 1 March."""

import json
import re
from datetime import date

import pytest

from games.daily import runs, sharing
from games.models import Run
from games.moderation import sanctions
from games.players import blocks, personal_data, preferences
from tests.support.tables import do
from zouave_site.accounts.models import User

from .scenes import play_run
from .test_deals import cards_in

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("time")]

SHARE = "/today/2031-03-01/share/"


def link_of(run):
    sharing.share(run)
    return f"/r/{run.share_token}/"


def buttons(page):
    main = page.text.partition("<main")[2]
    return [label.strip() for label in re.findall(r'(?s)class="button[^>]*>(.*?)<', main)]


def names_on_the_scorecard(page):
    return re.findall(r"<figcaption>\s*<\w+>([^<]*)", page.text)


def ending(client, run):
    return client.get(run.game.get_absolute_url())


def test_the_first_tap_makes_the_link_and_later_ones_reuse_it(client_of, ann):
    run, client = play_run(ann), client_of(ann)
    assert ending(client, run).status_code == 200
    assert ann.runs.get().share_token is None

    link = client.post(SHARE)["Location"]
    sent = json.loads(client.post(SHARE, headers={"HX-Request": "true"})["HX-Trigger"])["share"]

    assert link == f"/r/{ann.runs.get().share_token}/"
    assert sent["url"].endswith(link)
    assert re.fullmatch(r"Zouave, 1 March: 🟩+\d* Won without a fault in 0:00\.", sent["text"])
    assert f"{sent['text']} {sent['url']}" in client.get(link).text


def test_only_a_finished_run_of_ones_own_can_be_shared(client, client_of, ann, ben, cy):
    play_run(ann)
    runs.begin_or_resume(ben)

    assert [client_of(user).post(SHARE).status_code for user in (ben, cy)] == [404, 404]
    assert client.post(SHARE)["Location"] == "/accounts/login/"
    assert not Run.objects.exclude(share_token=None).exists()


def test_the_page_has_one_button_and_spoils_and_makes_nothing(client, ann):
    run = play_run(ann)

    page = client.get(link_of(run))

    assert (names_on_the_scorecard(page), buttons(page)) == (["Ann"], ["Play"])
    assert '<meta name="robots" content="noindex">' in page.text
    assert re.search(r'og:image"\s+content="http[^"]+/img/preview\.', page.text)
    assert cards_in(page.text, run.game) == set()
    assert run.game_id not in page.text
    assert (User.objects.count(), Run.objects.count()) == (1, 1)


def test_a_stranger_plays_as_a_guest_and_then_sees_both_results(client, ann):
    link = link_of(hers := play_run(ann))

    first, second = (client.post(link, {"warm_up": 1})["Location"] for _ in range(2))
    assert buttons(client.get(link)) == ["Go on with it"]
    run = play_run(User.objects.get(is_guest=True), calls=lambda table: False)

    assert first == second == f"/learn/warm-up/?for={run.game_id}"
    assert run.challenge == hers
    for page in (client.get(link), ending(client, run)):
        assert names_on_the_scorecard(page) == ["You", "Ann"]
        assert re.search("Ann.? did better", page.text)
        assert "live in this browser alone" in page.text
    assert client.get(client.post(SHARE)["Location"]).status_code == 200


def test_a_friend_who_had_played_already_sees_both_at_once(client_of, ann, ben):
    link = link_of(play_run(ann))
    play_run(ben)

    page = client_of(ben).get(link)

    assert (names_on_the_scorecard(page), buttons(page)) == (["You", "Ann"], ["Share yours"])
    assert "A dead heat!" in page.text


def test_a_run_with_extra_time_is_not_judged_against_one_without(client_of, ann, ben):
    preferences.change(ann, extra_time="triple")
    link = link_of(play_run(ann))
    play_run(ben, calls=lambda table: False)

    page = client_of(ben).get(link).text

    assert "With extra time" in page
    assert "did better" not in page


def test_a_friend_who_left_their_run_is_not_offered_another(client_of, ann, ben):
    link = link_of(play_run(ann))
    do(runs.begin_or_resume(ben).game, ben, "leave")

    assert buttons(client_of(ben).get(link)) == ["See the ranking"]


@pytest.mark.parametrize(
    ("zone", "hours", "says", "plays"),
    [
        ("UTC", 23, "Shed the same cards", 1),
        ("UTC", 24, "That deal has ended", 2),
        ("Pacific/Kiritimati", 0, "has not come where you are", 1),
    ],
)
def test_the_button_plays_the_links_date_if_it_can_and_else_today(
    time, client_of, ann, ben, zone, hours, says, plays
):
    preferences.change(ann, time_zone=zone)
    link, client = link_of(hers := play_run(ann)), client_of(ben)
    time.passes(hours=hours)

    assert says in client.get(link).text
    client.post(link)

    run = play_run(ben, ben.runs.get().date)
    assert (run.date, run.challenge) == (date(2031, 3, plays), hers)
    assert ("Ann" in ending(client, run).text) == (run.date == hers.date)


@pytest.mark.parametrize("cause", ["blocker", "blocked", "suspended", "deleted"])
def test_a_link_that_has_died_says_nothing_of_its_player(client_of, ann, ben, mona, cause):
    link, client = link_of(play_run(ann)), client_of(ben)
    client.post(link)
    run = play_run(ben)

    {
        "blocker": lambda: blocks.block(ann, ben),
        "blocked": lambda: blocks.block(ben, ann),
        "suspended": lambda: sanctions.suspend(ann, mona, "Rude."),
        "deleted": lambda: personal_data.delete(ann),
    }[cause]()

    for page in (client.get(link), client.post(link)):
        assert (page.status_code, buttons(page)) == (404, ["See today's deal"])
        assert "Ann" not in page.text
    assert "Ann" not in ending(client, run).text


def test_on_a_closed_site_the_button_leads_to_signing_in(settings, client, ann):
    link = link_of(play_run(ann))
    settings.SIGNUP = "invite"

    assert buttons(client.get(link)) == ["Sign in and play"]
    assert client.post(link)["Location"] == f"/accounts/login/?next={link}"
    assert User.objects.count() == 1


def test_only_its_player_sees_the_score_in_a_runs_ending(time, client_of, ann, ben):
    run = play_run(ann)
    time.passes(hours=24)

    own, watchers = (ending(client_of(user), run).text for user in (ann, ben))

    for part in ('id="score"', 'id="streak"', 'id="share"'):
        assert part in own
        assert part not in watchers
    assert "live in this browser" not in own


def test_a_link_to_this_deal_takes_the_place_of_one_to_another(time, ann, ben, cy):
    old = play_run(ann)
    time.passes(days=3)
    todays = play_run(ben)

    for shared in (old, todays, old):
        sharing.take_up(cy, shared)

    assert cy.runs.get().challenge == todays
