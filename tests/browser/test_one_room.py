import time

import pytest
from playwright.sync_api import expect

from games.lobby import seating
from games.models import Game
from games.play import bots
from games.rooms import screens
from games.rules import Place
from tests.support.tables import PASSWORD, do, gather, make_user, read
from tests.support.tweaks import deal_short_games, tweaked

from .driver import (
    PHONE,
    right_button,
    set_hidden,
    spot,
    tap_afresh,
    tap_in_view,
    wait_for_version,
    wait_until_live,
)
from .test_layout import FIND_FAULTS

TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
NOTE_SOUNDS_AND_LOCKS = """
  window.noted = { notes: 0, locks: 0 };
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) { noted.notes++; start.call(this, at); };
  navigator.wakeLock.request = async () => ({ released: !++noted.locks, release() {} });
"""


def device(browser, user=None, **options):
    page = browser.page(user, **options)
    page.add_init_script(f"if (navigator.wakeLock) {{ {NOTE_SOUNDS_AND_LOCKS} }}")
    return page


def television(browser, code):
    page = device(browser, **TELEVISION)
    page.clock.install()
    page.goto("/screen/")
    page.get_by_label("The code").fill(code.lower())
    page.get_by_role("button", name="Show the table").click()
    wait_until_live(page)
    return page


def television_at(browser, game):
    screens.make_code(game.pk, game.host)
    return television(browser, read(game).game.evening.code)


def scan(browser, address, name):
    phone = device(browser, **PHONE, reduced_motion="reduce")
    phone.goto(address)
    phone.get_by_label("Name").fill(name)
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Take a seat").tap()
    expect(phone.locator("#table[data-seat]")).to_be_visible()
    wait_until_live(phone)
    return phone


def play_on(game, phones, until=lambda table: False):
    while (table := read(game)).is_playing and not until(table):
        phone = phones[table.to_play.name]
        wait_for_version(phone, table.game.version)
        phone.locator("#stage").evaluate("stage => stage.click()")  # skips any playback
        tap_in_view(phone, right_button(phone, game))
        wait_for_version(phone, table.game.version + 1)
    return table


def fits_elsewhere(table):
    move = bots.right_move(table.view)
    return isinstance(move, Place) and move.on.kind != "own"


@tweaked(deal_short_games)
@pytest.mark.main
def test_a_screen_and_three_phones_play_a_whole_game_and_go_on_to_a_rematch(browser, ann, ben):
    host = device(browser, ann, **PHONE, reduced_motion="reduce")
    host.goto("/games/new/?kind=now&pack=28")
    expect(host.locator("#id_seats")).to_be_hidden()
    tap_afresh(host.get_by_role("button", name="Open the table"))
    tap_afresh(host.get_by_role("button", name="Use a big screen"))
    tv = television(browser, host.locator("[data-screen-code]").get_attribute("data-screen-code"))
    expect(tv.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    address = tv.locator(".scan code").inner_text()

    phones = {
        "Ann": host,
        "Ben": scan(browser, address, "ben"),
        "Mamie": scan(browser, address, "Mamie"),
    }
    expect(tv.locator(".gathered li")).to_have_text(["Ann", "Ben", "Mamie"])
    tap_afresh(host.locator("#begin"))
    expect(tv.locator("#felt")).to_be_visible()
    game = Game.objects.get()

    table = play_on(game, phones, until=fits_elsewhere)
    culprit = table.to_play.name
    first, second = (phones[name] for name in phones if name != culprit)
    held = []
    tv.clock.pause_at(time.time() + 60)  # so that the call stays on it
    second.route("**/act/", lambda route: held.append(route))
    wait_for_version(phones[culprit], table.game.version)
    tap_in_view(phones[culprit], spot(phones[culprit], "own"))
    for phone in (second, first):
        wait_for_version(phone, table.game.version + 1)
        tap_in_view(phone, phone.locator(".zouave"))
    caller = next(name for name in phones if phones[name] is first)
    expect(tv.locator(".duel figure")).to_have_text([caller, culprit])
    expect(tv.locator("#scene .pile.wrong")).to_be_visible()
    tv.clock.resume()
    held[0].continue_()
    second.unroute("**/act/")
    expect(second.locator("#flash")).to_contain_text("called first, so your call cost you nothing")

    table = play_on(game, phones)
    assert len(table.position.calls) == 1
    expect(tv.locator(".winner")).to_contain_text(table.seats[table.position.order[0]].name)
    assert tv.evaluate("noted.notes") > 0
    assert [phone.evaluate("noted.notes") for phone in phones.values()] == [0, 0, 0]
    assert all(page.evaluate("noted.locks") for page in (tv, *phones.values()))

    tap_afresh(phones["Mamie"].locator("#rematch"))
    for page in (tv, *phones.values()):
        expect(page.locator("#table")).to_have_attribute("data-status", "playing")
    again = Game.objects.get(follows=game)
    assert all(phone.url.endswith(again.get_absolute_url()) for phone in phones.values())
    for user in (ann, ben):
        do(again, user, "leave")
    expect(tv.locator("#evening")).to_contain_text("after 2 games")


def test_a_phone_that_locks_and_drops_off_comes_back_to_its_seat(browser, ann, ben):
    game = gather(ann, ben)
    seating.start(game.pk, ann, fill=False)
    if read(game).to_play.user == ann:
        do(game, ann, "lift", "own")
    host, phone = (browser.at_table(user, game, calm=True, **PHONE) for user in (ann, ben))
    expect(host.locator("#stand-in")).to_be_hidden()
    set_hidden(phone, True)
    phone.context.set_offline(True)

    host.locator("#stand-in").evaluate("button => button.dataset.from = '2000-01-01'")
    tap_afresh(host.locator("#stand-in"))
    expect(host.locator("#lift")).to_be_visible()
    phone.context.set_offline(False)
    set_hidden(phone, False)

    expect(host.locator("#felt .tag")).to_have_count(0)
    expect(phone.locator("#no-step")).to_be_visible()
    browser.errors.clear()  # of its requests while it was offline


def test_a_screen_that_its_host_ends_asks_for_a_code_again(browser, client_of, ann):
    game = gather(ann)
    tv = television_at(browser, game)

    client_of(ann).post(f"/games/{game.pk}/screen/{game.evening.screens.get().pk}/end/")

    expect(tv.get_by_label("The code")).to_be_visible()


@pytest.mark.parametrize("seats", [2, 6, 17])
def test_the_screen_reads_from_a_sofa(browser, ann, seats):
    game = gather(ann, *(make_user(f"Wilhelmina Woolworth {n}") for n in range(seats - 1)))
    tv = television_at(browser, game)
    expect(tv.locator(".gathered li").last).to_be_in_viewport(ratio=1)

    seating.start(game.pk, ann, fill=False)
    do(game, read(game).to_play.user, "lift")
    wait_for_version(tv, 1)

    assert tv.evaluate(FIND_FAULTS) == ""
    sizes = "parts => Math.min(...parts.map(part => parseFloat(getComputedStyle(part).fontSize)))"
    assert tv.locator("#felt .name .cut").evaluate_all(sizes) >= 22
    assert tv.locator("#prompt").evaluate_all(sizes) >= 44
