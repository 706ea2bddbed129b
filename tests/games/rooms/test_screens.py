import re

import pytest
from django.test import Client

from games import jobs, words
from games.lobby import rematches, seating
from games.models import Screen
from games.rooms import screens
from games.talk import messages
from tests.support.site import attribute
from tests.support.tables import begin, do


def code_for(game, host):
    address = game.get_absolute_url()
    host.post(f"{address}screen/")
    return re.search(r'data-screen-code="(\w+)"', host.get(address).text)[1]


def typing(code, **options):
    browser = Client(**options)
    return browser, browser.post("/screen/", {"code": code}, follow=True)


@pytest.fixture
def screen(client_of, waiting, ann):
    return typing(code_for(waiting, client_of(ann)))[0]


def shown(screen):
    return attribute(screen.get("/screen/").text, "status")


@pytest.mark.parametrize("typed", [str, str.lower, lambda code: f" {code[:3]}-{code[3:]} "])
def test_a_code_makes_any_browser_the_table_however_it_is_typed(client_of, waiting, ann, typed):
    code = code_for(waiting, client_of(ann))

    _, page = typing(typed(code))

    assert len(code) == 6
    assert attribute(page.text, "status") == "waiting"
    assert "The invitation as a QR code" in page.text
    assert all(f">{name}</bdi>" in page.text for name in ("Ann", "Ben", "Cy"))


def test_a_code_works_once_but_its_own_screen_may_send_it_twice(client_of, waiting, ann):
    code = code_for(waiting, client_of(ann))
    first, _ = typing(code)

    assert "That is not a code" in typing(code)[1].text
    assert first.post("/screen/", {"code": code}).url == "/screen/"
    assert Screen.objects.count() == 1


def test_a_code_lasts_ten_minutes_and_a_second_tap_does_not_change_it(
    client_of, time, waiting, ann
):
    code = code_for(waiting, client_of(ann))
    assert code_for(waiting, client_of(ann)) == code

    time.passes(minutes=10)

    assert "That is not a code" in typing(code)[1].text
    assert code_for(waiting, client_of(ann)) != code


def test_wrong_codes_are_limited_by_address(client_of, waiting, ann):
    code = code_for(waiting, client_of(ann))
    for _ in range(10):
        typing("WRONG1")

    assert "10 wrong codes in ten minutes" in typing(code)[1].text
    assert attribute(typing(code, REMOTE_ADDR="10.0.0.7")[1].text, "status") == "waiting"


@pytest.mark.parametrize("has_begun", [False, True])
def test_only_the_host_makes_a_code_or_sees_it(client, client_of, waiting, ann, ben, has_begun):
    if has_begun:
        seating.start(waiting.pk, ann, fill=False)
    address = waiting.get_absolute_url()
    assert (
        "Only the table&#x27;s host" in client_of(ben).post(f"{address}screen/", follow=True).text
    )

    code = code_for(waiting, client_of(ann))

    for viewer, part in ((client, ""), (client_of(ben), ""), (client_of(ben), "screens/")):
        assert code not in viewer.get(address + part).text


def test_a_table_with_a_clock_has_no_screen(client_of, ann, ben):
    page = client_of(ann).post(f"/games/{begin(ann, ben).pk}/screen/", follow=True)

    assert "Only a table with no clock" in page.text


def test_it_sees_what_a_watcher_would_and_no_talk_even_if_a_player_is_signed_in(screen, game, ann):
    messages.say(game.pk, ann, "A secret")
    assert screen.get(game.get_absolute_url()).status_code == 200
    assert 'id="table"' not in screen.get(game.get_absolute_url()).text
    screen.force_login(ann)

    page = screen.get("/screen/").text

    assert (attribute(page, "status"), attribute(page, "seat")) == ("playing", None)
    assert "A secret" not in page


def test_the_host_sees_each_screen_and_can_end_it(client_of, screen, game, ann, ben):
    host, address = client_of(ann), game.get_absolute_url()
    other, _ = typing(code_for(game, host))
    assert "data-has-screen" in client_of(ben).get(address).text
    first, _ = re.findall(r'formaction="([^"]*/end/)"', host.get(address).text)

    client_of(ben).post(first)
    assert shown(screen) == "playing"
    host.post(first)

    assert (shown(screen), shown(other)) == (None, "playing")


def test_a_screen_can_let_go_of_its_table_to_show_another(screen, waiting):
    assert 'name="code"' in screen.post("/screen/another/", follow=True).text
    assert not Screen.objects.exists()


def test_it_follows_a_rematch_and_goes_back_if_that_is_called_off(screen, game, ann, ben, cy):
    do(game, ben, "leave")
    do(game, cy, "leave")
    assert shown(screen) == "over"

    again = rematches.rematch(game.pk, ann)
    assert shown(screen) == "waiting"

    seating.cancel(again.pk, ann)
    assert "Ann wins" in re.sub("[\u2068\u2069]", "", screen.get("/screen/").text)


def test_it_ends_an_hour_after_the_last_game(time, screen, game, ann, ben, cy):
    time.passes(hours=3)
    do(game, ben, "leave")
    do(game, cy, "leave")
    time.passes(minutes=59)
    jobs.tidy_up()
    assert shown(screen) == "over"

    time.passes(minutes=1)

    assert shown(screen) is None
    jobs.tidy_up()
    assert not Screen.objects.exists()
    with pytest.raises(words.Refused, match="games are over"):
        screens.make_code(game.pk, ann)
