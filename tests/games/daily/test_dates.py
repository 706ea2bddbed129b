"""Which date a tap plays. Each test begins at noon UTC on 1 March."""

import re
from datetime import date

import pytest

from games.daily import runs
from games.models import DailyDeal, Run
from games.players import preferences

from .scenes import play_run

pytestmark = pytest.mark.django_db(transaction=True)


def form_on(page):
    return re.search(r'<form[^>]*\saction="(/today/[\d-]*/?)"', page.text)[1]


def dates_of(user):
    return [run.date.day for run in user.runs.order_by("date")]


@pytest.mark.parametrize("address", ["/", "/today/"])
def test_a_page_from_before_midnight_goes_on_with_its_own_run(time, client_of, ann, address):
    client, run = client_of(ann), runs.begin_or_resume(ann)
    time.passes(hours=11, minutes=59)
    page = client.get(address)
    time.passes(minutes=2)

    assert client.post(form_on(page))["Location"] == run.game.get_absolute_url()
    assert dates_of(ann) == [1]
    assert "Finish the deal of 1 March" in client.get(address).text


def test_a_post_that_names_no_date_plays_todays(time, client_of, ann):
    runs.begin_or_resume(ann)
    time.passes(hours=12)

    client_of(ann).post("/today/")

    assert dates_of(ann) == [1, 2]


def test_a_dates_form_sent_twice_leads_to_one_run(time, client_of, ann):
    first, second = (client_of(ann).post("/today/2031-03-01/")["Location"] for _ in range(2))

    assert first == second == ann.runs.get().game.get_absolute_url()


@pytest.mark.parametrize(
    ("day", "why"),
    [
        ("2031-02-28", "Nobody played on 28 February"),
        ("2031-03-02", "It is not yet 2 March in your time zone"),
    ],
)
def test_a_date_that_has_ended_or_not_come_is_refused(time, client_of, ann, day, why):
    page = client_of(ann).post(f"/today/{day}/", follow=True)

    assert why in page.text
    assert not Run.objects.exists()
    assert not DailyDeal.objects.exists()


def test_a_visitor_can_play_any_open_date_that_has_come(time, client):
    time.passes(hours=23)
    page = client.get("/today/2031-03-01/")
    assert 'name="warm_up"' in page.text
    assert not Run.objects.exists()

    reply = client.post(form_on(page), {"warm_up": 1})

    run = Run.objects.get(date=date(2031, 3, 1), unranked=True)
    assert reply["Location"] == f"/learn/warm-up/?for={run.game_id}"


def test_on_a_closed_site_a_visitor_signs_in_and_comes_back_to_today(time, settings, client):
    settings.SIGNUP = "invite"

    reply = client.post(form_on(client.get("/today/")))

    assert reply["Location"] == "/accounts/login/?next=/today/2031-03-01/"
    assert client.get("/today/2031-03-01/")["Location"] == "/today/"


def test_a_traveller_who_skips_a_date_can_play_it_and_keep_their_streak(time, client_of, ann):
    play_run(ann)
    time.passes(hours=23)
    client = client_of(ann)
    client.cookies["zone"] = "Pacific/Kiritimati"  # where it is 3 March

    for address in ("/", "/today/"):
        offer = '<a href="/today/2031-03-02/">\nPlay the deal of 2 March, and keep your streak'
        assert offer in client.get(address).text
    client.post(form_on(client.get("/today/2031-03-02/")))
    assert dates_of(ann) == [1, 2]

    ann.refresh_from_db()
    play_run(ann, date(2031, 3, 2))
    play_run(ann)
    assert ann.runs.streak(ann.today) == 3
    assert "keep your streak" not in client.get("/").text


def test_without_a_streak_an_open_date_is_only_in_the_calendar(time, client_of, ann):
    client = client_of(ann)
    time.passes(hours=23)

    page = client.get("/today/").text
    assert "the deal of 1 March" not in page
    assert 'href="/today/2031-03-01/"' in client.get("/today/calendar/").text
    assert 'name="warm_up"' in client.get("/today/2031-03-01/").text
    time.passes(hours=1)
    assert 'name="warm_up"' not in client.get("/today/2031-03-01/").text


def test_a_traveller_who_goes_back_a_date_can_play_that_one_too(time, client_of, ann):
    preferences.change(ann, time_zone="Pacific/Kiritimati")
    play_run(ann)
    preferences.change(ann, time_zone="America/Lima")
    client = client_of(ann)

    assert "midnight" not in client.get("/today/").text
    client.post(form_on(client.get("/today/2031-03-01/")))

    assert dates_of(ann) == [1, 2]
