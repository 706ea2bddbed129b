import random
import re

import pytest
from django.core import signing

from games.learn import practice, views
from games.learn.attempts import right_answer
from games.learn.seats import LEARNER
from games.play import bots
from games.rules import Call, Lift, Place
from games.rules.events import Called
from games.rules.game import MAX_ACTIONS
from games.rules.referee import findings
from games.words import card_name

from .pages import carried, fields_of, press, prompt_of

ADDRESS = "/learn/game/"
CLUMSY = bots.Habits(slips=0.3, bluffs=0, spots=1, imagines=0)


def moments(seed):
    """A whole game, by a learner who misplaces cards and sees about half the bots' mistakes."""
    game, dice = practice.deal(str(seed)), random.Random(seed)
    while game.view.order is None:
        yield game
        view = game.view
        to_judge = LEARNER in view.callers and not game.is_running
        if to_judge and findings(view.open) and dice.random() < 0.5:
            game = game.after(Call(LEARNER))
        elif game.is_bots_turn:
            game = game.after_a_bot()
        else:
            game = game.after(bots.fallible_move(view, CLUMSY, dice))
    yield game


def first_moment(wanted):
    return next(game for seed in range(50) for game in moments(seed) if wanted(game))


def shown(client, game, **button):
    """The table of this game, after a press of the button or, with none, as it stands."""
    client.cookies["learning"] = game.signed()
    return client.post(ADDRESS, {"state": game.signed(), **button}, headers={"HX-Request": "true"})


def test_in_most_games_the_learner_both_calls_and_is_called():
    endings = [list(moments(seed))[-1].positions[-1] for seed in range(40)]

    called = [any(call.by == LEARNER for call in end.calls) for end in endings]
    caught = [any(call.zouaved == LEARNER for call in end.calls) for end in endings]
    assert sum(called) > 25
    assert sum(caught) > 25


def test_no_bot_closes_a_turn_that_the_learner_could_call_without_being_told_to_go_on():
    to_judge = [
        game
        for seed in range(20)
        for game in moments(seed)
        if LEARNER in game.view.callers and game.view.held is None
    ]

    assert to_judge
    for game in to_judge:
        assert not game.is_running
        assert game.caught_up(card_by_card=False) == game


def test_the_bots_wait_while_the_learner_reads_a_verdict(client):
    game = first_moment(lambda game: game.is_bots_turn and Called in map(type, game.view.events))

    reply = shown(client, game)

    assert " caught" in prompt_of(reply)
    assert 'id="verdict"' in reply.text
    assert "data-running" not in reply.text


def test_htmx_gets_a_bots_turn_card_by_card_and_a_plain_form_gets_all_of_it(client):
    game = first_moment(lambda game: game.is_running and game.after_a_bot().is_running)

    stepped = practice.resume(carried(shown(client, game, do="go-on"))["state"])
    page = client.post(ADDRESS, {"state": game.signed(), "do": "go-on"}, follow=True)

    assert stepped == game.after_a_bot()
    assert not practice.resume(carried(page)["state"]).is_running


def test_the_learner_does_not_wait_for_the_bots_after_going_out():
    game = first_moment(lambda game: game.view.seats[LEARNER].out and game.is_bots_turn)

    assert game.caught_up(card_by_card=True).view.order[0] == LEARNER


def test_a_mistake_that_stood_is_told_only_once_it_is_too_late_to_call(client):
    games = [game for seed in range(10) for game in moments(seed) if game.unnoticed]

    assert all(game.unnoticed.placement not in game.view.open for game in games)
    assert "got away with one" in shown(client, games[0]).text


def test_the_page_shows_no_card_that_has_not_been_on_view(client):
    seen = set()
    for game in moments(1):
        view = game.view
        seen |= {view.held, *(pile.top for pile in view.tops.table), *view.tops.sides}
        seen |= {seat.first_top for seat in view.seats}
        html = shown(client, game).text

        assert set(re.findall(r'data-card="(\w+)"', html)) <= set(map(str, seen))
        named = set(re.findall(r"\w+ of (?:spades|hearts|diamonds|clubs)", html))
        assert named <= {card_name(card) for card in seen if card}


def test_the_state_holds_no_card_and_its_seed_is_no_use_without_the_sites_key(settings):
    game = practice.deal("seed").after(Lift(LEARNER))

    assert signing.loads(game.signed(), salt="learn.game") == ["seed", [{"do": "lift", "seat": 0}]]
    settings.SECRET_KEY = "another"
    assert practice.deal("seed").positions[0] != game.positions[0]


def test_the_state_of_the_longest_game_is_a_few_kilobytes():
    dice, actions = random.Random(0), list(moments(0))[-1].actions
    longest = practice.Practice("seed", tuple(dice.choices(actions, k=MAX_ACTIONS)), ())

    assert len(longest.signed()) < 8000


def test_a_whole_game_needs_no_account_javascript_or_database(client):
    page = client.get(ADDRESS)
    while (game := practice.resume(carried(page)["state"])).view.order is None:
        button = {"do": "go-on"} if game.is_bots_turn else fields_of(right_answer(game.view))
        [(name, value)] = button.items()
        assert re.search(f'name="{name}" value="{value}"(?! hidden)', page.text)
        page = press(client, page, **button)

    assert "ZOUAVED" in prompt_of(page)
    assert 'href="/learn/drill/"' in page.text
    assert 'form="plain">Play today' in page.text
    assert 'id="plain" method="post" action="/today/"' in page.text


@pytest.mark.parametrize("spoil", [lambda s: "", lambda s: s[:-1], lambda s: "é\0:" + s])
def test_a_changed_state_is_refused_and_a_new_game_dealt(client, spoil):
    state = spoil(practice.deal("seed").after(Lift(LEARNER)).signed())

    page = client.post(ADDRESS, {"state": state, "on": "own"})

    assert page.status_code == 400
    assert "could not be read" in page.text
    assert practice.resume(carried(page)["state"]).actions == ()


def test_the_learner_cannot_move_for_a_bot_nor_a_bot_for_the_learner(client):
    bot_holds = first_moment(lambda game: game.is_running and game.view.held)
    own = fields_of(Place(LEARNER, bot_holds.view.spots[-1]))

    assert "another player" in shown(client, bot_holds, **own)["HX-Trigger"]
    assert "not a bot" in shown(client, practice.deal("seed"), do="go-on")["HX-Trigger"]


def test_a_game_too_long_for_its_cookie_goes_on_in_the_page(client, monkeypatch):
    monkeypatch.setattr(views, "FITS_A_COOKIE", 10)

    page = client.post(ADDRESS, {"state": practice.deal("seed").signed(), "do": "lift"})

    assert practice.resume(carried(page)["state"]).view.held


@pytest.mark.parametrize("button", [{"do": "lift"}, {"do": "again"}])
def test_an_older_tab_joins_the_game_and_does_not_end_it(client, button):
    older = client.get(ADDRESS)
    newer = press(client, press(client, older, do="lift"), on="own")

    page = press(client, older, htmx=True, **button)

    assert "The table had moved on" in page["HX-Trigger"]
    assert practice.resume(carried(page)["state"]) == practice.resume(carried(newer)["state"])
