import hashlib
import re
from io import StringIO

import pytest
from django.core.management import call_command
from pytest_django.asserts import assertContains, assertNotContains

from games import rules
from games.moderation import disputes, reports, rulings
from games.replay.review import Review
from games.rules.record import read_record
from tests.support.site import attribute
from tests.support.tables import begin, do, play_rightly, read, stack


@pytest.fixture
def bluffed(ann, ben):
    """Ann neglects the table uncalled, and Ben's misfit is put right."""
    game = begin(ann, ben, deck=stack("5S", "6H", "2C AC"), listed=True)
    do(game, ann, "lift", "own")
    do(game, ben, "lift", "table:0", "own")
    do(game, ann, "lift")
    return game


@pytest.mark.parametrize(("at", "shown"), [("2", "2"), ("-5", "0"), ("99", "3"), ("x", "0")])
def test_a_link_opens_the_nearest_position(client, called, at, shown):
    assert attribute(client.get(f"/games/{called.pk}/replay/?at={at}").text, "version") == shown


def test_each_step_says_who_really_acted_and_when(client, time, called):
    called.seats.update(has_played=True)  # or a lapse would be leaving
    time.passes(days=3)

    page = client.get(f"/games/{called.pk}/replay/?at=4")

    assertContains(page, "Ben lifts the two of clubs.")
    assertContains(page, 'by the clock ·\n<time datetime="2031-03-04T15:00:04+00:00"')
    assert len(re.findall('<circle cx="60%"', page.text)) == 1  # the call, at move 3 of 5


def test_a_running_games_replay_keeps_uncalled_mistakes_secret(client, bluffed):
    assertNotContains(client.get(f"/games/{bluffed.pk}/replay/?at=2"), "belonged")
    assert client.get(f"/games/{bluffed.pk}/record.json").status_code == 403


def test_a_finished_games_replay_shows_every_mistake(client, bluffed):
    play_rightly(bluffed)

    page = client.get(f"/games/{bluffed.pk}/replay/?at=2")

    assertContains(page, "A mistake, missed.\n</strong>\nThe 6 belonged on the table&#x27;s 5.")
    review = Review(read(bluffed))
    assert [(slip.name, slip.fate) for slip in review.slips] == [
        ("Ann", "missed"),
        ("Ben", "put_right"),
    ]


def test_the_record_replays_and_matches_the_commitment_shown_from_the_start(client, case, mona):
    game = case.game
    shown = re.search("<code>([0-9a-f]{64})</code>", client.get(game.get_absolute_url()).text)[1]
    rulings.rule(case, mona, "overturn", "Fair enough.")
    table = play_rightly(game)

    download = client.get(f"/games/{game.pk}/record.json")

    written = download.json()
    by_hand = " ".join([written["salt"], *written["deck"]])
    assert hashlib.sha256(by_hand.encode()).hexdigest() == shown == written["commitment"]
    assert [*read_record(download.content).positions()][-1] == table.position
    assert written["actions"][3]["by"] == "moderator"


@pytest.mark.django_db(transaction=True)  # positions are kept only once committed
def test_a_step_does_not_work_the_game_out_again(client, monkeypatch, ann, ben):
    game = begin(ann, ben, listed=True)
    play_rightly(game)
    client.get(f"/games/{game.pk}/replay/")
    monkeypatch.delattr(rules, "apply")

    for headers in ({}, {"HX-Request": "true"}):
        step = client.get(f"/games/{game.pk}/replay/?at=9", headers=headers)
        assert attribute(step.text, "version") == "9"


def test_crawlers_are_kept_from_games(client):
    assert "Disallow: /games/\n" in client.get("/robots.txt").text


def test_a_voided_game_has_no_winner_anywhere(client, called, ben, mona, tmp_path):
    last = play_rightly(called).game.version
    assertContains(client.get(f"/games/{called.pk}/log/"), " wins")

    rulings.rule(reports.file(called, ben, "Hm."), mona, "void", "Unfair.")

    for page in ("", "log/", f"replay/?at={last}"):
        assertNotContains(client.get(f"/games/{called.pk}/{page}"), " wins")
    (tmp_path / "record").write_bytes(client.get(f"/games/{called.pk}/record.json").content)
    call_command("replay", tmp_path / "record", stdout=(told := StringIO()))
    assert " wins" not in told.getvalue()


def story(client, game):
    page = client.get(f"/games/{game.pk}/replay/").text.partition('id="story"')[2]
    told = re.findall(r"<strong>(.*?)</strong>", page.partition("</section>")[0])
    return [re.sub("[\u2068\u2069]", "", headline) for headline in told]


def test_the_story_tells_each_mistake_once_with_what_came_of_it(client, client_of, ann, ben, mona):
    game = begin(ann, ben, deck=stack("5S", "6H 6D 2D 2C", "AC 3H 3S 2H"), listed=True)
    do(game, ann, "lift", "own")
    do(game, ben, "lift", "own")
    do(game, ann, "lift", "own")
    do(game, ben, "call", "lift", "table:0", "own")
    do(game, ann, "lift", "side:1")
    do(game, ben, "call")
    rulings.rule(disputes.dispute_call(game.pk, 0, ann, "slip", "Oh."), mona, "uphold", "No.")
    running = ["Ben catches Ann!", "Uphold", "Ben slips.", "Ben calls Ann out."]
    assert story(client, game) == running

    do(game, ann, "leave")

    ending = ["Ann leaves the game.", "Ben wins, and Ann is ZOUAVED."]
    assert story(client, game) == ["Ann gets away with one.", *running, *ending]
    assert story(client_of(ann), game)[:2] == ["You get away with one.", "Ben catches you!"]
