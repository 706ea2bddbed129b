"""The odd cases of a result. `test_every_kind` has the plain ones."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from games.circles import members, rounds
from games.daily import runs
from games.lobby import seating
from games.models import Seat
from games.moderation.admin import activity
from games.players import counting
from games.players.progress import Report
from games.players.ratings import head_to_head
from games.replay.records import record_of
from tests.games.daily.scenes import play_run
from tests.support.pages import in_words
from tests.support.tables import (
    begin,
    begin_match,
    do,
    fez_wearers,
    gather,
    play_rightly,
    read,
    stack,
)


@pytest.fixture
def round_of(time, ann, ben, cy):
    """Plays a circle's match. Each word lists who leaves a deal, the last in its order first."""
    circle, players = members.create(ann, "The Family", deal_count=3), {"A": ann, "B": ben, "C": cy}
    for member in (ben, cy):
        members.join(circle, member)

    def play(leavers):
        time.passes(minutes=1)
        rounds.deal(circle, ann, None)
        running = circle.games.filter(ended_at=None).order_by("deal_number")
        for deal, initials in zip(list(running), leavers.split(), strict=True):
            for initial in initials:
                do(deal, players[initial], "leave")
        return circle

    return play


def test_a_dead_heat_leaves_the_fez_where_it_was(round_of, ann, cy):
    assert fez_wearers(round_of("CB AC BA")) == set()
    assert fez_wearers(round_of("CB CB CB")) == {cy.pk}
    assert fez_wearers(round_of("CB AC BA")) == {cy.pk}

    totals = Report(ann).totals()
    assert (totals["games"], totals["wins"], totals["last"]) == (3, 1, 0)
    assert head_to_head(ann, cy) == {"ahead": 1, "behind": 0}


def test_all_who_share_the_last_place_wear_the_fez(client_of, round_of, ann, ben, cy):
    circle = round_of("BA CB CB")

    assert fez_wearers(circle) == {ben.pk, cy.pk}
    page = in_words(client_of(ann).get(circle.get_absolute_url()).text)
    assert "Ben Wears the fez" in page
    assert "Cy Wears the fez" in page


def test_a_matchs_lines_are_of_all_its_deals(client_of, ann, ben):
    first, second, third = begin_match(ann, ben, deck=stack("3C", "4H", "7S"))
    for deal in (first, third):
        do(deal, ann, "lift", "own")
        do(deal, ben, "call")
    for deal in (first, third, second):
        play_rightly(deal)

    page = in_words(client_of(ann).get(second.get_absolute_url()).text)

    assert "Ben caught 2 of 2 · " in page


def test_nobody_gets_away_with_the_clocks_card(client_of, time, ann, ben):
    game = begin(ann, ben, deck=stack("3C", "4H", "7S"))
    time.passes(days=3)

    play_rightly(game)

    story = in_words(client_of(ben).get(f"{game.get_absolute_url()}replay/").text)
    assert "Nobody calls the clock's card." in story
    assert "gets away" not in story


@pytest.mark.parametrize("came", [False, True])
def test_a_game_that_was_to_be_rated_says_why_it_is_not(client_of, time, ann, ben, came):
    game = begin(ann, ben, listed=True, deck=stack("3C", "7H", "7S"))
    do(game, ann, "lift", "own")
    if came:
        play_rightly(game)
    time.passes(days=3)

    page = client_of(ann).get(game.get_absolute_url()).text

    assert 'data-status="over"' in page
    assert ("Ben never played a card, so you lose nothing." in page) == (not came)


def test_a_record_tells_an_abandoned_game_from_a_voided_one(time, ann, ben, tmp_path, capsys):
    game = gather(ann, ben)
    seating.start(game.pk, ann, fill=False)
    time.passes(days=1)
    (tmp_path / "record.json").write_text(json.dumps(record_of(read(game)).as_json()))

    call_command("replay", tmp_path / "record.json")

    assert capsys.readouterr().out.endswith("This game was abandoned, and has no result.\n")


def test_a_run_that_was_left_is_not_finished(client_of, time, ann):
    play_run(ann)
    time.passes(days=1)
    game = runs.begin_or_resume(ann).game
    do(game, ann, "lift", "own", "leave")
    counting.count_due()

    assert ann.months.get().figures["games_played"] == 1
    assert "This deal was left unfinished." in client_of(ann).get(game.get_absolute_url()).text


def test_the_host_counts_those_who_placed_a_card_and_a_match_as_one(time, ann, ben):
    for deal in begin_match(ann, ben)[::2]:
        do(deal, ann, "lift", "own")

    assert activity.second_games() == {"joined": 2, "first": 1, "second": 0}
    assert activity.charts()[1].total == 1


def test_the_upgrade_gives_a_stored_match_the_result_that_a_new_one_gets(round_of, ann):
    for leavers in ("CB AC BA", "BA CB CB", "CB CB CB"):
        round_of(leavers)
    do(runs.begin_or_resume(ann).game, ann, "leave")
    copies = Seat.objects.order_by("pk").values_list("final_place", "fate", "points", "most_points")
    as_played = list(copies.all())
    Seat.objects.update(final_place=None, fate="", points=0, most_points=0)

    import_module("games.migrations.0030_fill_in_results").fill_in(apps, connection.schema_editor())

    assert list(copies.all()) == as_played
