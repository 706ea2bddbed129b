"""Notices that go by a player's own clock."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from games.daily import notices, runs
from games.notices import reach
from games.players import preferences
from tests.support.receivers import text_of
from zouave_site.accounts import zones

from .scenes import turn_of


@pytest.fixture
def hours_pass(wait):
    def hours_pass(count):
        for _ in range(count):
            wait(hours=1)
            notices.remind_due()
            wait(seconds=0)

    return hours_pass


def test_only_a_player_who_asks_hears_of_the_deal_once_in_their_morning(
    mail, hours_pass, client_of, ann, ben
):
    preferences.change(ann, time_zone="Asia/Tokyo")
    client_of(ann).post("/today/notice/")

    hours_pass(9)
    assert mail.mails == []
    hours_pass(1)  # 22:00 in UTC
    assert mail.subjects(ann) == ["Today's deal is ready"]
    hours_pass(23)
    assert len(mail.mails) == 1

    client_of(ann).post("/today/notice/", {"stop": 1})
    hours_pass(24)
    assert len(mail.mails) == 1


def test_an_early_riser_who_has_played_is_not_told(mail, hours_pass, ann):
    notices.choose(ann, wanted=True)
    hours_pass(14)
    runs.begin_or_resume(ann)

    hours_pass(10)

    assert mail.mails == []


def test_the_digest_comes_in_the_morning_and_gives_local_times(mail, hours_pass, ann, ben):
    reach.choose(ben, "mail", "digest")
    turn_of(ben, after=ann)
    hours_pass(1)

    preferences.change(ben, time_zone="Australia/Perth")
    hours_pass(9)
    assert mail.mails == []
    hours_pass(1)

    assert "until Tue 4 Mar, 20:00 AWST." in text_of(mail.mails[0])


def test_a_morning_keeps_its_hour_when_the_clocks_change():
    evening = datetime(2031, 3, 29, 20, tzinfo=UTC)

    morning = zones.next_morning(ZoneInfo("Europe/Paris"), not_before=evening)

    assert morning == datetime(2031, 3, 30, 5, tzinfo=UTC)
