import re
from datetime import date

import pytest

from games.daily import runs
from games.lobby import seating
from games.models import Game, Run
from games.players import counting
from games.players.progress import Report
from games.words import Refused
from tests.support.tables import begin, play_rightly, read

from .scenes import play_run

DAY = date(2031, 3, 1)
ADDRESS = f"/today/{DAY}/"


@pytest.fixture
def run(time, ben):
    """Ben played the first of March, which has since ended everywhere."""
    run = play_run(ben)
    time.passes(days=2)
    return run


def days(page):
    found = re.findall(r'<a class="(\w+)"\s+href="/today/2031-\d\d-(\d\d)/"', page.text)
    return {int(day): state for state, day in found}


def test_a_post_begins_a_practice_of_the_same_cards_and_a_second_resumes_it(client_of, run, ann):
    client = client_of(ann)
    assert "Practise this deal" in client.get(ADDRESS).text

    first, second = (client.post(ADDRESS).url for _ in range(2))

    game = Game.objects.get(is_practice=True)
    assert first == second == game.get_absolute_url()
    assert (game.deal.deck, game.bots_seed) == (run.game.deal.deck, run.game.bots_seed)
    assert "<strong>Practice</strong>" in client.get(first).text
    assert "Go on with your practice" in client.get(ADDRESS).text


def test_a_practice_has_no_deadline_and_is_private(client, client_of, time, run, ann, ben):
    game = runs.begin_or_resume_practice(ann, DAY)

    time.passes(days=60)

    assert (read(game).is_playing, read(game).game.deadline) == (True, None)
    play_rightly(game)
    for part in ("", "replay/", "record.json"):
        assert client_of(ben).get(game.get_absolute_url() + part).status_code == 403
    assert "#table" not in client.get(game.get_absolute_url()).text


def test_a_practice_is_scored_for_its_player_and_enters_nothing(client_of, run, ben):
    counting.count_due()
    before = (Run.objects.values().get(), [*ben.months.values()], Report(ben).totals())
    game, client = runs.begin_or_resume_practice(ben, DAY), client_of(ben)

    play_rightly(game)  # he calls nothing
    counting.count_due()

    ending = client.get(game.get_absolute_url()).text
    assert re.search(r"\d faults in", ending)
    assert "Practise it again" in ending
    assert 'id="share"' not in ending
    assert (Run.objects.values().get(), [*ben.months.values()], Report(ben).totals()) == before
    assert game.pk not in client.get("/").text + client.get("/players/Ben/").text
    assert client.post(ADDRESS).url != game.get_absolute_url()


def test_a_deal_that_is_still_open_somewhere_is_not_practised(client_of, time, ben):
    run = play_run(ben)
    time.passes(hours=23)

    assert client_of(ben).post(ADDRESS).url == run.game.get_absolute_url()
    assert "Practise this deal" not in client_of(ben).get(ADDRESS).text


def test_a_practice_counts_as_a_new_table(monkeypatch, run, ann, ben):
    monkeypatch.setattr(seating, "MAX_OPEN_TABLES", 1)
    begin(ann, ben)

    with pytest.raises(Refused, match="tables already"):
        runs.begin_or_resume_practice(ann, DAY)


def test_a_visitor_practises_as_a_guest(client, run):
    client.post(ADDRESS)

    assert Game.objects.get(is_practice=True).host.is_guest


def test_the_calendar_has_each_days_result_and_leads_to_what_can_be_played(
    client_of, time, ann, ben
):
    play_run(ann)
    time.passes(days=1)
    play_run(ann, calls=lambda table: False)
    time.passes(days=1)
    play_run(ben)
    time.passes(days=2)

    page = client_of(ann).get("/today/calendar/")

    assert days(page) == {1: "faultless", 2: "faulty", 3: "unplayed", 5: "open"}
    assert re.search(r"<small>2</small>\s*\d+\s*<em>\s*faults?\s*</em>", page.text)
    assert re.search(r"<small>5</small>\s*<b>Play</b>", page.text)
    assert "2 deals finished, 1 without a fault" in page.text
    assert 'aria-label="1 March, Won without a fault' in page.text


@pytest.mark.parametrize(
    ("asked", "shown"),
    [("2031-03", "March"), ("0001-01", "March"), ("9999-12", "April"), ("soon", "April")],
)
def test_the_calendar_stays_within_the_months_that_have_deals(
    client_of, time, run, ann, asked, shown
):
    time.passes(days=35)

    page = client_of(ann).get("/today/calendar/", {"month": asked}).text

    assert f">{shown} 2031</h1>" in page
    assert ('id="earlier"' in page, 'id="later"' in page) == (shown == "April", shown == "March")


def test_a_practice_that_is_put_down_is_in_the_calendar_and_one_that_is_left_is_no_defeat(
    client_of, run, ann
):
    address, client = runs.begin_or_resume_practice(ann, DAY).get_absolute_url(), client_of(ann)
    assert f'href="{address}"' in client.get("/today/calendar/").text

    page = client.post(f"{address}leave/", follow=True).text

    assert "This deal was left unfinished." in page
    assert "Practise it again" in page
    assert 'class="podium' not in page


def test_the_story_of_a_run_does_not_say_that_a_bot_left(client, run):
    assert "leaves the game" not in client.get(f"/games/{run.game_id}/replay/").text
