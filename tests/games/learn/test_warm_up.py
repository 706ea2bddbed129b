import re

import pytest

from games.circles import members
from games.learn.attempts import Attempt
from games.learn.warm_up import Destination, WarmUp, cards_for
from games.models import Pace, Run
from games.players import preferences
from games.rules.cards import full_deck
from games.rules.referee import belongs, findings
from tests.support.tables import GLANCE, PASSWORD, begin, do, let_stand, open_table, read
from zouave_site.accounts.models import User

from .pages import press, prompt_of

PLACES = ["table:0", "table:new", "side:1", "side:1", "own"]
RIGHTLY = [{"do": "lift"}, *({"on": place} for place in PLACES), {"do": "watch"}, {"do": "call"}]


def through(client, address, presses):
    pages = [client.get(address)]
    for button in presses:
        pages.append(press(client, pages[-1], **button))
    return pages


def address_for(game):
    return f"/learn/warm-up/?for={game.pk}"


@pytest.mark.parametrize("size", [28, 40, 52])
def test_with_any_pack_each_card_has_one_place_and_the_look_one_mistake(size):
    cards = cards_for(size)
    layout = cards.start.layout
    piles = [*layout.table, *(packs.first + packs.second for packs in layout.seats)]
    assert sorted((card for pile in piles for card in pile), key=str) == sorted(
        full_deck(size), key=str
    )
    for step, place in enumerate(PLACES, 1):
        position = Attempt(cards, step).position
        assert [str(spot) for spot in belongs(position.tops, 0, position.layout.held)] == [place]

    her_turn = WarmUp(Attempt(cards), Destination.of(None, None)).look.placements

    assert [finding.placement for finding in findings(her_turn)] == [her_turn[-1]]


def test_it_takes_nine_taps_and_about_sixty_words_and_makes_no_account(db, client):
    pages = through(client, "/learn/warm-up/", RIGHTLY)

    assert 'id="lift"' in pages[0].text
    assert [re.findall('data-hint="(.*?)"', page.text) for page in pages[1:6]] == [
        [place] for place in PLACES
    ]
    assert 50 < sum(len(prompt_of(page).split()) for page in pages) <= 65
    assert 'id="go-on"' in pages[-1].text
    assert not User.objects.exists()


def test_going_on_from_it_begins_todays_deal_as_a_guest(db, client):
    reply = client.post("/learn/warm-up/", {"do": "play"})

    run = Run.objects.get()
    assert reply.url == run.game.get_absolute_url()
    assert (run.user.is_guest, run.user.is_warmed_up, run.extra_time) == (True, True, False)


def test_only_a_first_timer_is_led_through_it(db, client):
    first = client.post("/today/", {"warm_up": "1"})
    game = Run.objects.get().game
    assert first.url == address_for(game)
    assert client.post("/today/").url == game.get_absolute_url()

    assert client.post(first.url, {"do": "play"}).url == game.get_absolute_url()

    assert client.post("/today/", {"warm_up": "1"}).url == game.get_absolute_url()


@pytest.mark.parametrize(("size", "top"), [(28, "7"), (40, "10"), (52, "K")])
def test_it_uses_the_pack_of_the_game_that_it_leads_to(client_of, ann, ben, size, top):
    game = begin(ann, ben, deck_size=size, **GLANCE)

    assert f"Ace follows {top}<" in client_of(ann).get(address_for(game)).text


def test_a_game_that_is_not_theirs_to_see_tells_a_visitor_nothing(client_of, ann, ben, cy):
    game, client = begin(ann, ben, deck_size=52), client_of(cy)

    assert "Ace follows 10<" in client.get(address_for(game)).text
    assert client.post(address_for(game), {"do": "play"}).url != game.get_absolute_url()


def test_a_circles_warm_up_has_its_pack_and_leads_back_to_it(client, client_of, ann, ben):
    members.join(circle := members.create(ann, "Us", deck_size=52), ben)
    address = f"/learn/warm-up/?for={circle.link}"

    for each in (client, client_of(ben)):
        assert address in each.get(circle.get_absolute_url()).text
        assert "Ace follows K<" in each.get(address).text
        assert each.post(address, {"do": "play"}).url == circle.get_absolute_url()


@pytest.mark.parametrize(
    ("setup", "extra_time", "count"),
    [
        (GLANCE, "none", ["5"]),
        (GLANCE, "triple", ["15"]),
        (GLANCE, "untimed", []),
        ({"snap": 3}, "triple", ["3"]),
        ({}, "none", []),
    ],
)
def test_its_last_card_is_counted_as_the_games_will_be(
    client_of, ann, ben, setup, extra_time, count
):
    preferences.change(ann, extra_time=extra_time)

    pages = through(client_of(ann), address_for(begin(ann, ben, **setup)), RIGHTLY)

    counts = [re.findall(r'data-countdown="(\d+)"', page.text) for page in pages]
    assert counts == [[]] * 5 + [count] + [[]] * 3


def test_an_invited_visitor_goes_back_to_the_invitation_with_no_account(client, ann):
    game = open_table(ann, **GLANCE)

    assert client.post(address_for(game), {"do": "play"}).url == game.get_absolute_url()
    assert User.objects.count() == 1


def test_an_invited_visitors_choice_of_time_goes_with_them_to_the_sign_up_form(client, ann):
    address = client.post(address_for(open_table(ann, **GLANCE)), {"extra_time": "triple"}).url

    assert 'data-countdown="15"' in through(client, address, RIGHTLY[:5])[-1].text
    invitation = client.post(address, {"do": "play"}, follow=True)
    assert re.search(r'value="triple"\s+checked', invitation.text)
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("setup", "applies"),
    [(GLANCE, True), (GLANCE | {"listed": True}, True), ({"snap": 5}, False)],
    ids=["glance", "listed", "at leisure"],
)
def test_it_and_the_invitation_offer_extra_time_where_it_applies(
    client, client_of, ann, ben, setup, applies
):
    game = open_table(ann, **setup)

    last = through(client_of(ann), address_for(game), RIGHTLY)[-1].text

    assert ('id="extra-time"' in last) == ('id="untimed"' in last) == applies
    assert ('name="extra_time"' in client.get(game.get_absolute_url()).text) == applies
    assert ("/extra-time/" in client_of(ben).get(game.get_absolute_url()).text) == applies


@pytest.mark.parametrize("chosen", ["triple", "untimed"])
def test_taking_extra_time_keeps_its_place_and_lists_the_run_apart(db, client, chosen):
    here = client.post("/today/", {"warm_up": "1"}).url + "&step=6&do=call"

    assert client.post(here, {"extra_time": chosen}).url == here

    run = Run.objects.get()
    assert (run.user.extra_time, run.extra_time) == (chosen, True)


@pytest.mark.parametrize(("chosen", "saved"), [("untimed", "untimed"), ("forever", "none")])
def test_the_invitations_choice_of_time_outlasts_a_second_try(client, ann, chosen, saved):
    game = open_table(ann, **GLANCE)
    form = {"username": "Dot", "next": f"/games/{game.pk}/join/", "extra_time": chosen}

    again = client.post("/accounts/signup/", form | {"password1": "short"})
    client.post("/accounts/signup/", form | {"password1": PASSWORD})

    assert f'name="extra_time" value="{chosen}"' in again.text
    assert User.objects.get(username="Dot").extra_time == saved


def test_a_player_without_timing_gets_the_look_as_a_list(client_of, ann):
    preferences.change(ann, extra_time="untimed")

    page = through(client_of(ann), "/learn/warm-up/", RIGHTLY[:-1])[-1]

    assert 'class="look listing"' in page.text
    assert "data-look" not in page.text


@pytest.mark.parametrize("sent", [{"step": "0", "do": "call"}, {"step": "6", "do": "x"}, {}])
def test_what_is_no_part_of_it_is_refused(db, client, sent):
    assert client.post("/learn/warm-up/", sent).status_code == 400


def test_it_is_offered_at_a_table_until_a_players_first_timed_card_or_look(
    time, client_of, ann, ben
):
    def offered():
        pages = (client_of(user).get(game.get_absolute_url()).text for user in (ann, ben))
        return [address_for(game) in page for page in pages]

    game = begin(ann, ben, **GLANCE)
    assert offered() == [True, True]
    do(game, ann, "lift")
    assert offered() == [False, True]
    do(game, ann, "own")
    assert offered() == [False, True]
    let_stand(game, ben)
    assert offered() == [False, False]


def test_at_a_live_table_it_is_offered_before_the_clock_runs(client, client_of, ann, ben):
    game = open_table(ann, seats=3, pace=Pace.LIVE)
    address = game.get_absolute_url()

    assert address_for(game) in client_of(ben).get(address).text
    assert address_for(game) in client_of(ben).post(f"{address}join/", follow=True).text
    assert address_for(game) in client.get(address).text


def test_signing_up_for_a_live_table_leads_through_it_and_the_game_waits(client, ann):
    game = open_table(ann, pace=Pace.LIVE)
    assert 'name="warm_up"' in client.get(game.get_absolute_url()).text
    form = {"username": "Dot", "password1": PASSWORD, "next": f"/games/{game.pk}/join/"}

    reply = client.post("/accounts/signup/", form | {"warm_up": "1"})

    assert reply.url == address_for(game)
    assert (len(read(game).seats), read(game).game.status) == (2, "waiting")


def test_it_keeps_its_place_for_whoever_goes_back_and_sets_out_again(client, ann, ben):
    address = client.post("/today/", {"warm_up": 1}).url
    client.post(address, {"step": 0, "do": "lift"})

    assert 'name="step" value="1"' in " ".join(client.get(address).text.split())
    for another in ("/learn/warm-up/", f"/learn/warm-up/?for={open_table(ann).pk}"):
        assert 'name="step" value="0"' in " ".join(client.get(another).text.split())
