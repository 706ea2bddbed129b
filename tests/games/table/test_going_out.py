"""A player who goes out has their result then, and not when the others finish."""

import pytest
from django.db import transaction

from games.moderation import reports, rulings
from games.notices import news
from games.table.frames import Frames
from tests.support.pages import in_words
from tests.support.tables import (
    GLANCE,
    begin,
    begin_a_rout,
    do,
    let_stand,
    make_user,
    play_rightly,
    read,
    shed_all,
    stack,
)


@pytest.fixture
def four(ann, ben, cy):
    return ann, ben, cy, make_user("Dot")


def frame(game, user):
    return Frames(read(game)).for_user(user and user.pk)


def told(user):
    bulletin = news.read(user)
    return [f"{item.headline}. {item.detail}" for item in bulletin.unfolded] if bulletin else []


def go_out(game, ann, ben):
    shed_all(game, ann)
    if game.glance:
        let_stand(game, ben)
    do(game, ben, "lift")


@pytest.mark.parametrize("setup", [{}, GLANCE])
@pytest.mark.parametrize("last_on", ["table:new", "own"])
def test_a_last_card_says_what_it_would_win_only_if_it_left_the_hand(four, setup, last_on):
    ann, ben, *_ = four
    game = begin_a_rout(*four, listed=True, **setup)

    shed_all(game, ann, last_on)

    assert ("If it stands, you win." in frame(game, ann)) == (last_on != "own")
    assert 'data-place="1' not in frame(game, ann)
    assert "If it stands" not in frame(game, ben) + frame(game, None)


def test_a_wrong_last_card_has_the_same_words_and_wins_nothing(four):
    ann, ben, *_ = four
    deck = stack("AS", "2H 3H 4H 5H 6H AH 5C", "AD", "5D", "6D")
    game = begin(*four, deck=deck)

    do(game, ann, "lift", *["table:0"] * 5, "table:new", "table:0")
    assert "Your last card! If it stands, you win." in frame(game, ann)
    do(game, ben, "lift")

    assert "If it stands" not in frame(game, ann)
    assert read(game).gone_out == []


@pytest.mark.parametrize("setup", [{}, GLANCE])
def test_the_winner_is_told_at_the_table_at_home_and_by_a_notice(client_of, four, setup):
    ann, ben, *_ = four
    game, client = begin_a_rout(*four, **setup), client_of(ann)

    go_out(game, ann, ben)

    assert told(ann) == ["You win your game with Ben, Cy and Dot. The others play on."]
    assert "You win." in in_words(client.get("/").text)
    page = client.get(game.get_absolute_url()).text
    assert 'data-place="1"' in page
    assert "Victory!" in page
    assert "Tell me when" not in page
    assert told(ann) == []
    assert 'data-place="1"' not in frame(game, ben)


def test_the_winner_sees_nothing_of_the_veiled_turn_that_put_them_out(client_of, time, four):
    ann, ben, *_ = four
    game, client = begin_a_rout(*four, **GLANCE), client_of(ann)
    go_out(game, ann, ben)

    def seen_after(*spots):
        with transaction.atomic():
            do(game, ben, *spots)
            seen = frame(game, ann), told(ann), in_words(client.get("/").text)
            transaction.set_rollback(True)
        return seen

    assert seen_after("table:new", "table:1", "own") == seen_after("table:1", "table:new", "own")


def test_in_a_match_it_is_that_deals_place(four):
    ann, ben, *_ = four
    game = begin_a_rout(*four, deal_count=3)

    go_out(game, ann, ben)

    assert "You win deal 1 of 3. The others play on." in frame(game, ann)
    assert told(ann)[0].endswith("You win deal 1 of 3.")
    assert 'data-place="1"' not in frame(game.all_deals().get(deal_number=2), ann)


def test_every_later_player_who_goes_out_keeps_the_place_that_they_were_given(four):
    game, given = begin_a_rout(*four), {}

    def note_places(table):
        for seat in table.gone_out:
            given.setdefault(seat.number, table.place_of(seat))

    table = play_rightly(game, until=note_places)

    assert sorted(given.values()) == [1, 2]
    assert given == {number: table.seats[number].place for number in given}


def test_a_leavers_cards_win_no_place(four):
    ann, ben, *_ = four
    game = begin_a_rout(*four)
    shed_all(game, ann)
    do(game, ann, "leave")

    table = do(game, ben, "lift")

    assert (table.position.out, table.gone_out) == ((0,), [])
    assert not ann.notices.filter(kind="went-out")


def test_a_void_takes_the_win_away(four, mona):
    ann, ben, *_ = four
    game = begin_a_rout(*four)
    go_out(game, ann, ben)

    rulings.rule(reports.file(game, ben, "Hm."), mona, "void", "Unfair.")

    assert 'data-place="1"' not in frame(game, ann)
    assert not any("You win" in line for line in told(ann))


def test_the_winner_is_not_shown_another_players_deadline(four):
    ann, ben, cy, _ = four
    game = begin_a_rout(*four)
    go_out(game, ann, ben)

    assert ("Due " in frame(game, ann), "Due " in frame(game, cy)) == (False, True)
