"""A player's zone follows their browser, unless they chose it."""

from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.daily import notices
from games.models import DailyReminder
from zouave_site.accounts.models import User


def visit(client, zone, **options):
    client.cookies["zone"] = zone
    return client.get("/today/", **options).text


def stored(user):
    return User.objects.get(pk=user.pk).time_zone


def test_it_follows_a_traveller_there_and_back(client_of, ann):
    client = client_of(ann)

    for zone in ("Asia/Calcutta", "Europe/Rome", "Asia/Calcutta"):
        visit(client, zone)
        assert stored(ann) == zone


@pytest.mark.parametrize("zone", ["../../etc/passwd", "Mars/Olympus", ""])
def test_a_zone_that_does_not_exist_is_ignored(time, client, client_of, ann, zone):
    assert "1 March" in visit(client, zone)
    assert "1 March" in visit(client_of(ann), zone)
    assert stored(ann) == ""


def test_a_visitor_has_their_browsers_date(time, db, client):
    assert "2 March" in visit(client, "Pacific/Kiritimati")


def test_a_chosen_zone_stays_until_the_player_goes_back_to_following(client_of, ann):
    client = client_of(ann)
    visit(client, "Europe/Rome")

    client.post("/accounts/time-zone/", {"time_zone": "Asia/Tokyo"})
    visit(client, "Europe/Rome")
    assert stored(ann) == "Asia/Tokyo"

    client.post("/accounts/time-zone/", {"time_zone": ""})
    visit(client, "Europe/Rome")
    assert stored(ann) == "Europe/Rome"


def test_the_morning_notice_follows_it(time, client_of, ann):
    notices.choose(ann, wanted=True)

    visit(client_of(ann), "Asia/Tokyo")

    assert DailyReminder.objects.get().due_at == datetime(2031, 3, 1, 22, tzinfo=UTC)


def test_two_devices_each_have_their_own_date_and_do_not_write_by_turns(time, client_of, ann):
    east, west = client_of(ann), client_of(ann)
    visit(east, "Pacific/Kiritimati")
    visit(west, "America/Lima")

    with CaptureQueriesContext(connection) as queries:
        assert "/today/2031-03-02/" in visit(east, "Pacific/Kiritimati")
        assert "/today/2031-03-02/" not in visit(west, "America/Lima")

    assert {query["sql"].split()[0] for query in queries} <= {"SELECT", "DECLARE"}  # a cursor


def test_it_comes_back_to_the_device_that_is_still_in_use(time, client_of, ann):
    at_home, abroad = client_of(ann), client_of(ann)
    visit(at_home, "Europe/Rome")
    visit(abroad, "Asia/Tokyo")
    time.passes(hours=2)

    visit(at_home, "Europe/Rome", headers={"HX-Request": "true"})  # a page that was left open
    assert stored(ann) == "Asia/Tokyo"
    visit(at_home, "Europe/Rome")
    assert stored(ann) == "Europe/Rome"
