import re

import pytest
from allauth.account.models import EmailAddress
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.daily import runs
from games.lobby import finding, rematches
from games.models import Game, House, Rating
from games.play import looks, taps
from games.players import blocks, holidays, preferences, ratings
from tests.support.pages import in_words, news_of
from tests.support.site import attribute
from tests.support.tables import (
    begin,
    begin_match,
    do,
    let_stand,
    make_user,
    play_rightly,
    read,
    store_a_short_deal,
)

FIND = "/games/find/"


@pytest.fixture
def tap(client_of):
    def tap(user, **data):
        reply = client_of(user).post(FIND, data)
        return Game.objects.get(pk=reply.url.split("/")[2])

    return tap


def players_of(game):
    return {seat.name for seat in read(game).seats}


def waiting():
    return [game.host.username for game in Game.objects.joinable().order_by("created_at")]


def test_the_first_waits_and_the_second_plays_at_once(tap, client_of, ann, ben):
    table = tap(ann)
    assert (table.status, table.listed, table.seat_count) == ("waiting", True, 2)
    assert (table.deal_count, table.glance, table.pace) == (3, True, "3d")
    assert "Ann is waiting" in in_words(client_of(ben).get("/").text)
    assert "Ann is waiting" in in_words(client_of(ben).get("/games/lobby/").text)
    assertNotContains(client_of(ben).get("/"), "table to join")
    assertNotContains(client_of(ann).get("/"), FIND)

    assert tap(ben) == table

    page = client_of(ben).get(table.get_absolute_url()).text
    assert attribute(page, "turn") == attribute(page, "seat")
    assert [deal.listed for deal in read(table).game.all_deals()] == [True] * 3
    assert ann.notices.filter(kind="began", medium="push").exists()


def test_a_second_tap_leads_to_the_same_table_until_a_card_is_placed(tap, ann, ben):
    game = tap(ann)
    assert tap(ann) == tap(ben) == tap(ben) == tap(ann) == game

    do(game, ben, "lift", "own")

    assert tap(ben) != game
    assert waiting() == ["Ben"]


def test_new_table_set_alike_goes_by_the_same_rule(tap, client_of, ann, ben):
    alike = {"seats": 2, "deals": 3, "glance": "on", "listed": "on"}
    game = tap(ann)
    for user in (ann, ben):
        assertRedirects(client_of(user).post("/games/new/", alike), game.get_absolute_url())
    assert players_of(game) == {"Ann", "Ben"}


def test_whoever_has_waited_longest_is_first_but_for_a_present_rival(tap, ann, ben, cy):
    blocks.block(ben, ann)
    first, second = tap(ann), tap(ben)
    assert waiting() == ["Ann", "Ben"]
    assert finding.waiting_for(cy) == first

    begin(ann, cy)
    assert finding.waiting_for(cy) == second

    begin(ben, cy)
    assert tap(cy) == first


def test_a_holiday_is_passed_over_on_either_side_until_its_end(tap, client_of, ann, ben):
    holidays.begin(ann, 3)
    anns, bens = tap(ann), tap(ben)
    assert tap(ann) == anns != bens
    assertContains(client_of(ann).get(anns.get_absolute_url()), "while you are on holiday")

    holidays.end(ann)

    assertRedirects(client_of(ann).get(anns.get_absolute_url()), bens.get_absolute_url())
    assert (players_of(bens), waiting()) == ({"Ann", "Ben"}, [])
    assert not ann.notices.filter(kind="called-off")


def test_someone_out_of_reach_is_passed_over_after_three_days_until_they_return(
    time, tap, client_of, ann, ben
):
    tap(ann)
    time.passes(days=2)
    client_of(ann).get("/")
    time.passes(days=2)
    assert finding.waiting_for(ben)
    client_of(ann).get("/", headers={"HX-Request": "true"})  # a tab that was left open
    time.passes(days=1, minutes=1)

    game = tap(ben)
    assert waiting() == ["Ann", "Ben"]

    assertContains(client_of(ann).get("/"), "Play your turn")
    assert (players_of(game), waiting()) == ({"Ann", "Ben"}, [])


def test_someone_in_reach_keeps_their_place(time, tap, client_of, settings, ann, ben):
    settings.SENDS_MAIL = True
    game = tap(ann)
    assertContains(client_of(ann).get(game.get_absolute_url()), 'id="tell-me"')
    EmailAddress.objects.create(user=ann, email="ann@example.org", verified=True)
    page = client_of(ann).get(game.get_absolute_url())
    assertContains(page, "You will be told when the game begins.")
    assertNotContains(page, 'id="tell-me"')

    time.passes(days=13)

    assert tap(ben) == game


def test_a_search_can_be_stopped(tap, client_of, ann, ben):
    address = tap(ann).get_absolute_url()
    assertNotContains(client_of(ann).get(address), "unless bots join")
    client_of(ann).post(f"{address}cancel/")
    assertContains(client_of(ann).get(address), "You have stopped looking.")
    assert finding.waiting_for(ben) is None
    assert news_of(client_of(ann)) == []


def test_a_table_that_expires_is_news_with_one_tap_to_look_again(time, tap, client_of, ann):
    tap(ann)
    time.passes(days=14, seconds=1)
    client = client_of(ann)
    assert news_of(client) == ["No opponent came Your table waited for two weeks. Look again"]
    button = rf'name="seen"\s+value="(\d+)"\s+formaction="{FIND}"'

    tap(ann, seen=re.search(button, client.get("/").text)[1])

    assert (waiting(), news_of(client)) == (["Ann"], [])


def test_an_opponent_who_never_plays_costs_nothing(time, tap, client_of, ann, ben):
    tap(ann)
    game = tap(ben)
    play_rightly(game, until=lambda table: table.awaited.user == ann)
    ben.notices.all().delete()

    time.passes(days=3, seconds=1)

    assert not game.all_deals().filter(ended_at=None)
    assert not ratings.update()
    client = client_of(ben)
    assert news_of(client) == [
        "Ann never played a card The game is over, and you lose nothing. Look again"
    ]
    assert ann.notices.filter(kind="forfeit", medium="site").count() == 1
    ending = client.get(game.get_absolute_url())
    assertContains(ending, f'formaction="{FIND}"')
    assertNotContains(ending, 'id="rematch"')
    assertContains(ending, "Ann never played a card, so you lose nothing.")
    rematches.rematch(game.pk, ann)
    assertContains(client.get(game.get_absolute_url()), 'id="rematch"')


def test_a_card_in_one_deal_saves_a_player_from_forfeiting_at_a_first_lapse(time, ann, ben):
    first, second, _ = begin_match(ann, ben, listed=True)
    do(first, ann, "lift", "own")
    do(second, ben, "lift", "own")
    time.passes(days=3, seconds=1)
    assert not first.all_deals().filter(seats__left=True)


def test_the_button_is_the_next_step_once_there_is_nothing_else(tap, client_of, ann, ben, guest):
    for user in (ann, guest):
        taps.leave(runs.begin_or_resume(user, store_a_short_deal(user.today).date).game, user.pk)
    assertContains(client_of(ann).get("/"), 'class="next-step" id="find"')
    assertNotContains(client_of(guest).get("/"), FIND)
    assertContains(client_of(ann).get("/leaderboard/"), FIND)

    listed, private = begin(ann, ben, listed=True), begin(ann, ben)
    for game in (listed, private):
        do(game, ann, "lift", "own")
        do(game, ben, "lift", "own", "leave")
    ending = client_of(ann).get(listed.get_absolute_url())
    assertContains(ending, FIND)
    assertContains(ending, 'id="rematch"')
    assertNotContains(client_of(ann).get(private.get_absolute_url()), FIND)


def test_a_host_who_asks_for_an_address_still_lets_anyone_sit_down(
    tap, client_of, settings, ann, ben
):
    game = tap(ann)
    settings.SENDS_MAIL = True
    House.objects.create(listing_needs_address=True)
    assert tap(ben) == game
    reply = client_of(make_user("Dot")).post(FIND, follow=True)
    assertContains(reply, "you need a confirmed email address")


@pytest.mark.parametrize("chosen_before_the_deal", [True, False])
def test_extra_time_at_the_deal_is_kept_and_unrates_the_game(
    tap, client_of, ann, ben, chosen_before_the_deal
):
    tap(ann)
    preferences.change(ben, extra_time="triple" if chosen_before_the_deal else "none")
    game = tap(ben)
    preferences.change(ben, extra_time="triple")

    for deal in game.all_deals():
        table = read(deal)
        factor = looks.time_factor(table, table.seat_of(ben.pk))
        assert factor == (3 if chosen_before_the_deal else 1)
        words = in_words(client_of(ann).get(deal.get_absolute_url()).text)
        assert ("· Not rated" in words) == chosen_before_the_deal
    preferences.change(ben, extra_time="none")
    do(game, ben, "lift", "own")
    let_stand(game, ann)
    do(game, ann, "lift", "own")
    taps.leave(game, ann.pk)
    ratings.update()

    assert Rating.objects.exists() != chosen_before_the_deal
    ending = client_of(ann).get(game.get_absolute_url()).text
    assert ("Not rated: a player had extra time." in ending) == chosen_before_the_deal


@pytest.mark.parametrize("address", ["/", "/leaderboard/", FIND])
def test_a_newcomer_is_offered_extra_time_before_the_deal(client_of, ann, address):
    assertContains(client_of(ann).get(address), f"/accounts/extra-time/?next={FIND}")
    preferences.change(ann, is_warmed_up=True)
    assertNotContains(client_of(ann).get(address), "Need more time?")
