"""Every look has an answer, for its looker and its maker, once nobody can call the turn."""

import random
import re
from html import unescape

import pytest

from games.models import Strength
from games.moderation import reports, rulings
from games.play import bots, taps, writer
from games.rules import Call
from games.rules.actions import write_action
from games.rules.referee import findings
from games.table import feeds
from games.words import Refused
from tests.support.tables import GLANCE, begin, do, let_stand, play_rightly, read, stack, watch

DECK = stack("5S", "6H 7H 2D", "AC 4C", "3S")
MISSED = "Missed! Ann slipped. The 7 belonged on the table's 6."
GOT_AWAY = "Got away with it! The 7 belonged on the table's 6."


def frame(game, user):
    return feeds.frames_of(read(game)).for_user(user and user.pk)


def answer(game, user):
    found = re.search(r'id="answer"[^>]*><span class="told">(.*?)</span>', frame(game, user))
    return found and unescape(found[1])


def scene(game, user):
    return re.search(r'id="answer".*?(<template.*?</template>)', frame(game, user), re.S)[1]


@pytest.fixture
def game(time, ann, ben, cy):
    """Ann has kept a seven that the table wanted, and the look is Ben's."""
    game = begin(ann, ben, cy, deck=DECK, **GLANCE)
    do(game, ann, "lift", "table:0", "own")
    return game


def test_nobody_is_answered_until_the_look_has_ended(game, ann, ben, cy):
    everyone = (ann, ben, cy, None)
    assert [answer(game, user) for user in everyone] == [None] * 4
    watch(game, ben)
    assert [answer(game, user) for user in everyone] == [None] * 4

    let_stand(game, ben)

    assert [answer(game, user) for user in everyone] == [GOT_AWAY, MISSED, None, None]
    for user in (ben, cy):
        with pytest.raises(Refused):
            do(game, user, "call")


def test_the_missed_card_is_lit_on_the_felt(game, ben):
    let_stand(game, ben)

    lit = re.findall(r'class="pile[^"]* (wrong|belonged)" data-place="(.*?)"', scene(game, ben))

    assert sorted(lit) == [("belonged", "table:0"), ("wrong", "second:0")]
    assert 'data-at="2"' in scene(game, ben)  # so the stamp is at Ann's seat
    assert '<span class="stamp missed">Missed</span>' in scene(game, ben)


def test_an_answer_starts_no_count(game, time, ben):
    let_stand(game, ben)
    time.passes(minutes=5)

    table = read(game)
    assert (table.game.version, table.game.card_deadline, table.look) == (3, None, None)
    assert answer(game, ben) == MISSED


def test_a_clean_turn_gets_a_tick_and_no_scene(time, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "2D", "AC"), **GLANCE)
    do(game, ann, "lift", "own")

    let_stand(game, ben)

    assert [answer(game, user) for user in (ann, ben)] == [None, "No mistake in Ann's last turn."]
    assert 'class="answer clean"' in frame(game, ben)
    assert "<template" not in frame(game, ben)


def test_a_look_that_runs_out_is_answered_too(game, time, ben):
    watch(game, ben)
    time.passes(seconds=20)

    assert answer(game, ben) == MISSED


def test_a_look_that_was_never_begun_is_not_missed(game, time, ann, ben):
    time.passes(days=3, seconds=1)

    assert [answer(game, user) for user in (ann, ben)] == [GOT_AWAY, None]


def test_a_call_is_its_own_answer(game, ann, ben):
    watch(game, ben)
    do(game, ben, "call")

    assert [answer(game, user) for user in (ann, ben)] == [None, None]


def test_an_answer_takes_the_place_of_an_older_call(game, ben, cy):
    watch(game, ben)
    do(game, ben, "call", "lift", "own")
    assert 'id="verdict"' in frame(game, cy)

    let_stand(game, cy)

    assert answer(game, cy)
    assert 'id="verdict"' not in frame(game, cy)


def test_a_later_call_is_told_beside_an_answer(game, ann, ben, cy):
    let_stand(game, ben)
    do(game, ben, "lift", "own")
    watch(game, cy)

    do(game, cy, "call")

    assert answer(game, ann) == GOT_AWAY
    assert 'id="verdict"' in frame(game, ann)


def test_the_maker_is_told_at_their_next_visit_however_far_the_game_has_gone(game, ann, ben, cy):
    let_stand(game, ben)
    when_it_stood = scene(game, ann)
    play_rightly(game, until=lambda table: table.awaited.user == ann)

    assert [answer(game, user) for user in (ann, ben, cy)] == [GOT_AWAY, None, None]
    assert scene(game, ann) == when_it_stood
    watch(game, ann)
    assert answer(game, ann) is None


def test_a_misfit_is_missed_but_nobody_gets_away_with_it(time, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "2D 6H", "AC"), **GLANCE)
    do(game, ann, "lift", "table:0", "own")

    let_stand(game, ben)

    assert answer(game, ben).startswith("Missed! Ann slipped. The 2 did not fit")
    assert answer(game, ann) is None


def test_nobody_gets_away_with_the_clocks_card(time, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "6H", "AC"), **GLANCE)
    do(game, ann, "lift")
    time.passes(seconds=8)

    let_stand(game, ben)

    assert answer(game, ben) == "Missed! The clock played for Ann. The 6 belonged on the table's 5."
    assert answer(game, ann) is None


def test_a_looker_with_no_call_left_has_missed_nothing(time, ann, ben):
    def is_bens_look(table):
        return table.has_look_due and table.awaited.user == ben

    game = begin(ann, ben, deck_size=52, **GLANCE)
    while read(game).position.false_calls_left(1):
        play_rightly(game, until=is_bens_look)
        watch(game, ben)
        do(game, ben, "call")
    play_rightly(game, until=lambda table: table.to_play.user == ann and table.view.held)
    table = do(game, ann, "table:new")
    assert findings(table.position.open)
    play_rightly(game, until=is_bens_look)

    let_stand(game, ben)

    assert answer(game, ben).startswith("Ann slipped, but you had no call left.")
    assert "Missed" not in frame(game, ben)


def test_a_void_takes_the_answer_away(game, ann, ben, mona):
    let_stand(game, ben)

    rulings.rule(reports.file(game, ben, "Hm."), mona, "void", "Unfair.")

    assert [answer(game, user) for user in (ann, ben)] == [None, None]


def test_among_bots_each_look_ends_in_an_answer_or_in_a_bots_call(time, ann, ben):
    careless = bots.Habits(slips=0.4, bluffs=0.3, spots=0, imagines=0)
    dice, outcomes = random.Random(1860), set()
    for _ in range(3):
        game = begin(ann, ben, bot_count=2, strength=Strength.CORPORAL, deck_size=40, **GLANCE)
        while (table := read(game)).is_playing:
            user, version = table.awaited.user, table.game.version
            if not table.has_look_due:
                move = bots.fallible_move(table.view, careless, dice)
                writer.submit(game.pk, user.pk, write_action(move), version)
                continue
            turn = watch(game, user).position.open
            taps.let_stand(game.pk, user.pk, version)
            following = game.moves.filter(number=version).first()
            told = answer(game, user)
            if following and isinstance(following.action, Call):
                assert told is None
                outcomes.add("called")
            elif findings(turn):
                assert told.startswith("Missed!")
                outcomes.add("missed")
            else:
                assert told.startswith("No mistake in")
                outcomes.add("clean")

    assert outcomes == {"called", "missed", "clean"}


def test_a_player_alone_with_bots_hears_at_once_that_they_got_away_with_it(time, ann):
    told = set()
    for _ in range(12):  # the bot's dice differ from game to game
        deck = stack("5S", "6H 7H", "AC")
        game = begin(ann, bot_count=1, strength=Strength.RECRUIT, deck=deck, **GLANCE)
        do(game, ann, "lift", "table:0")
        assert answer(game, ann) is None
        was_called = bool(do(game, ann, "own").position.calls)
        assert answer(game, ann) == (None if was_called else GOT_AWAY)
        told.add(answer(game, ann))

    assert GOT_AWAY in told
