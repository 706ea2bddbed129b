import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.models import Game, Rating
from games.moderation import reports, rulings
from games.play import taps
from games.players import ratings
from tests.support.tables import begin, begin_match, do, make_moderator, play_rightly, short_deck


def beat(winner, loser, *, listed=True):
    game = begin(winner, loser, listed=listed)
    do(game, winner, "lift", "own")
    do(game, loser, "lift", "own", "leave")
    return game


def standings():
    while ratings.update():
        pass
    return {rating.user.username: (rating.points, rating.games) for rating in Rating.objects.all()}


def void(game, player, moderator):
    rulings.rule(reports.file(game, player, "Hm."), moderator, "void", "Unfair.")


def test_a_listed_game_of_people_counts_exactly_once(ann, ben):
    beat(ann, ben)

    first = standings()

    assert first["Ann"][0] > 1000 > first["Ben"][0]
    assert (first["Ann"][1], first["Ben"][1]) == (1, 1)
    assert standings() == first


def test_unlisted_games_and_games_with_bots_do_not_count(ann, ben):
    beat(ann, ben, listed=False)
    with_bot = begin(ann, ben, bot_count=1, listed=True)
    do(with_bot, ann, "leave")
    do(with_bot, ben, "leave")

    assert standings() == {}


@pytest.mark.parametrize("already_counted", [False, True])
def test_a_void_leaves_the_ratings_as_if_the_game_never_was(ann, ben, cy, mona, already_counted):
    beat(ann, ben)
    unfair = beat(cy, ann)
    beat(ben, ann)
    if already_counted:
        standings()

    void(unfair, ann, mona)

    after_void = standings()
    Rating.objects.all().delete()
    Game.objects.exclude(pk=unfair.pk).update(rated="due")
    assert after_void == standings()
    assert set(after_void) == {"Ann", "Ben"}


@pytest.mark.parametrize("meanwhile", ["another server", "a void"])
def test_ratings_worked_out_from_an_older_state_are_not_saved(
    monkeypatch, ann, ben, mona, meanwhile
):
    game, save = beat(ann, ben), ratings._save

    def overtaken(*args, **kwargs):
        monkeypatch.undo()
        ratings.update() if meanwhile == "another server" else void(game, ann, mona)
        save(*args, **kwargs)

    monkeypatch.setattr(ratings, "_save", overtaken)

    counted = [games for _, games in standings().values()]
    assert counted == ([1, 1] if meanwhile == "another server" else [])


def test_the_leaderboard_has_the_best_first(client, ann, ben):
    beat(ben, ann)
    standings()

    assert re.findall("<bdi>(.*?)</bdi>", client.get("/leaderboard/").text) == ["Ben", "Ann"]


def test_a_profile_counts_calls(client, called):
    play_rightly(called)

    assertContains(client.get("/players/ben/"), "<dt>Right calls</dt>\n<dd>\n1\n</dd>")
    assertContains(client.get("/players/ann/"), "<dt>Times caught</dt>\n<dd>\n1\n</dd>")


def test_a_profile_shows_unlisted_games_only_to_those_who_may_see_them(
    client, client_of, ann, ben, cy, mona
):
    listed, unlisted = beat(ann, ben), beat(ann, ben, listed=False)

    for insider in (ann, ben, mona):
        assertContains(client_of(insider).get("/players/Ann/"), f"/games/{unlisted.pk}/")
    for outsider in (client, client_of(cy)):
        assertNotContains(outsider.get("/players/Ann/"), unlisted.pk)
        assertContains(outsider.get("/players/Ann/"), f"/games/{listed.pk}/")


def test_a_game_is_rated_only_among_those_who_played_a_card(ann, ben, cy):
    abandoned = begin(ann, ben, listed=True)
    do(abandoned, ann, "lift", "own")
    do(abandoned, ben, "leave")
    assert standings() == {}

    game = begin(ann, ben, cy, listed=True)
    do(game, cy, "leave")
    do(game, ann, "lift", "own")
    do(game, ben, "lift", "own", "leave")

    assert set(standings()) == {"Ann", "Ben"}


def test_a_rating_is_provisional_until_ten_games_against_three_people(client, ann, ben, cy, mona):
    def is_provisional():
        standings()
        return Rating.objects.get(user=ann).provisional

    for rival in [ben] * 8 + [cy, cy]:
        beat(rival, ann)
    assert is_provisional()
    third = beat(mona, ann)
    assert not is_provisional()
    above, below = client.get("/leaderboard/").text.split("<h2>Provisional")
    assert (re.findall("<bdi>(.*?)</bdi>", above), "Ben" in below) == (["Ann"], True)

    void(third, ann, make_moderator("Max"))
    assert is_provisional()


def test_a_player_drops_off_after_ninety_days_and_keeps_their_rating(time, client, ann, ben, cy):
    beat(ann, ben)
    time.passes(days=89)
    beat(cy, ann)
    before = standings()

    time.passes(days=1)

    assert set(re.findall("<bdi>(.*?)</bdi>", client.get("/leaderboard/").text)) == {"Ann", "Cy"}
    assert standings() == before


def test_a_match_is_rated_once_until_it_is_voided(client_of, ann, ben, mona):
    deals = begin_match(ann, ben, listed=True, deck=short_deck())
    for deal in deals[1:]:
        play_rightly(deal)
    assert standings() == {}
    play_rightly(deals[0])

    assert [games for _, games in standings().values()] == [1, 1]
    change = f"<strong>{Rating.objects.get(user=ann).points - 1000:+d}</strong>"
    for deal in deals:
        assertContains(client_of(ann).get(deal.get_absolute_url()), change)

    void(deals[2], ann, mona)
    assert standings() == {}


def test_a_tied_match_is_a_draw(ann, ben, cy):
    for deal in begin_match(ann, ben, cy, listed=True, deck=short_deck()):
        play_rightly(deal)  # the same cards, with each player in each seat once

    assert len(set(standings().values())) == 1
    assert Rating.objects.count() == 3


def test_a_card_in_any_deal_rates_a_player(ann, ben):
    first, second, _ = begin_match(ann, ben, listed=True)
    do(first, ann, "lift", "own")
    do(second, ben, "lift", "own")
    taps.leave(second, ben.pk)

    assert standings()["Ann"][0] > 1000 > standings()["Ben"][0]
