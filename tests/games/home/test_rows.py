import random
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from games.home.rows import Row, time_left
from games.models import Game
from games.moderation import disputes, reports, rulings
from games.play import bots, taps, writer
from games.play.sight import Sight
from games.players import holidays
from games.rules.actions import write_action
from tests.support.tables import GLANCE, begin, do, open_table, play_rightly, read, stack, watch
from zouave_site.accounts.models import User


def labels(game, viewer=None):
    return Row(read(game).game, None, viewer and viewer.pk).labels


def story(game, viewer=None):
    row = Row(read(game).game, None, viewer and viewer.pk)
    return [text.replace("\u2068", "").replace("\u2069", "") for text in (row.news, row.lead)]


def copy_afresh(game):
    """The standing that the migration gives this game, had it been stored with none."""
    Game.objects.update(standing={})
    migration = import_module("games.migrations.0040_fill_in_standings")
    migration.fill_in(apps, connection.schema_editor())
    return read(game).game.standing


def caught(ann, ben, *others, **setup):
    game = begin(ann, ben, *others, deck=stack("5S", "6H", "7S", *[""] * len(others)), **setup)
    do(game, ann, "lift", "own")
    if game.glance:
        watch(game, ben)
    do(game, ben, "call")
    return game


def test_seen_from_outside_a_game_says_your_turn_only_to_the_player_it_waits_for(ann, ben):
    game = begin(ann, ben)

    assert labels(game, ann)[0] == '<em class="warning">Your turn</em>'
    assert labels(game, ben)[0] == labels(game)[0] == "<bdi>Ann</bdi> to play"


def test_a_name_in_a_label_stays_text(time, ann, ben):
    playing, waiting = begin(ann, ben), open_table(ann)
    holidays.begin(ann, 2)
    User.objects.filter(pk=ann.pk).update(username="<i>%s")

    assert "<bdi>&lt;i&gt;%s</bdi> to play" in labels(playing)
    assert "<bdi>&lt;i&gt;%s</bdi> is on holiday until 3 March" in labels(waiting)


def test_a_catch_and_the_lead_are_told_to_each_viewer(ann, ben):
    game = caught(ann, ben)

    assert story(game, ann) == ["Ben caught you", "Ben leads with 12 cards"]
    assert story(game, ben) == ["You caught Ann", "You lead with 12 cards"]
    assert story(game) == ["Ben caught Ann", "Ben leads with 12 cards"]


def test_a_false_call_is_no_catch(ann, ben):
    game = begin(ann, ben, deck=stack("5S", "2H", "7S"))
    do(game, ann, "lift", "own")
    do(game, ben, "call")

    assert story(game, ann)[0] == "Ben called falsely"


def test_a_mistake_that_nobody_called_is_no_news(ann, ben):
    game = begin(ann, ben, deck=stack("5S", "2H", "7S"))
    do(game, ann, "lift", "table:0", "own")
    assert story(game)[0] == ""
    do(game, ben, "lift")
    assert story(game)[0] == ""


def test_whoever_is_out_is_news_and_no_longer_leads(ann, ben, cy):
    game = begin(ann, ben, cy, deck_size=40)
    table = play_rightly(game, until=lambda table: table.position.out)
    first = table.seats[table.position.out[0]]
    count, second = min((table.position.card_count(n), n) for n in table.position.contenders)

    news, lead = story(game)

    assert news == f"{first.name} is out"
    assert lead.startswith(f"{table.seats[second].name} leads the rest with {count} card")


def test_a_player_who_left_does_not_lead(ann, ben, cy):
    game = caught(ann, ben, cy)
    assert story(game)[1] == "Ben and Cy share the lead"
    do(game, ben, "leave")
    assert story(game)[1] == "Cy leads with 8 cards"


@pytest.mark.parametrize("setup", [{}, GLANCE], ids=["in the open", "during a veiled turn"])
def test_an_overturned_call_is_no_longer_told(ann, ben, mona, setup):
    game = caught(ann, ben, **setup)
    do(game, ben, "lift")
    assert story(game)[0] == "Ben caught Ann"

    rulings.rule(disputes.dispute_call(game.pk, 0, ann, "slip", "Oh."), mona, "overturn", "Yes.")
    assert read(game).game.standing == copy_afresh(game)
    assert story(game)[0] == ""
    do(game, ben, "own")
    assert story(game)[0] == ""


def test_a_void_game_has_no_story(ann, ben, mona):
    game = caught(ann, ben)
    rulings.rule(reports.file(game, ben, "Hm."), mona, "void", "Unfair.")

    assert story(game) == ["", ""]
    assert labels(game)[0] == "Void"


@pytest.mark.parametrize("bot_count", [0, 2])
def test_the_copy_is_always_of_the_last_unveiled_moment(time, ann, ben, bot_count):
    game, dice = begin(ann, ben, bot_count=bot_count, **GLANCE), random.Random(1)
    careless, hidden = bots.Habits(slips=0.3, bluffs=0.3, spots=0.5, imagines=0), 0

    while (table := read(game)).is_playing:
        public = Sight(table, None).moment.position
        assert table.game.standing["cards"] == [public.card_count(seat) for seat in public.seats]
        assert table.game.standing["out"] == list(table.position.out)  # which is never veiled
        assert copy_afresh(game) == table.game.standing
        hidden += public.layout != table.position.layout
        if table.has_look_due:
            watch(game, table.awaited.user)
            taps.let_stand(game.pk, table.awaited.user_id, table.game.version)
        elif table.to_play.is_bot:
            with writer.editing(game.pk) as table:
                assert writer.play_a_bot(table)
        else:
            action = write_action(bots.fallible_move(table.view, careless, dice))
            writer.submit(game.pk, table.to_play.user_id, action, table.game.version)

    assert hidden > 5


def test_a_game_stored_with_no_copy_is_given_one_that_keeps_its_veil(time, ann, ben):
    game = caught(ann, ben, **GLANCE)
    told = story(game)
    do(game, ben, "lift", "own")

    copy_afresh(game)

    assert story(game) == told
    watch(game, ann)
    taps.let_stand(game.pk, ann.pk, game.version)
    assert story(game) == ["Ben caught Ann", "Ben leads with 12 cards"]


def test_a_crowd_shows_three_faces_with_people_first(ann, ben):
    table = read(begin(ann, ben, bot_count=5, deck_size=52))

    faces = Row(table.game, table.seat_of(ann.pk), ann.pk).faces

    assert (len(faces.portraits), faces.more) == (3, 3)
    assert faces.portraits[0] == f"portrait-{ben.portrait_shown}"


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (3 * 86400 - 1, "3 days left"),
        (3 * 86400 - 3601, "2 days left"),
        (86400, "1 day left"),
        (86399, "23 hours left"),
        (3599, "59 minutes left"),
        (59, "Under a minute left"),
        (-1, "Time is up"),
    ],
)
def test_the_time_left_is_rounded_down(time, seconds, words):
    assert time_left(timezone.now() + timedelta(seconds=seconds)) == words
