import re

import pytest
from playwright.sync_api import expect

from games.models import Game
from games.rules.referee import belongs
from tests.support.tables import GLANCE, PASSWORD, begin, play_rightly, read, short_deck, stack
from tests.support.tweaks import tweaked

from .driver import (
    PHONE,
    play_out,
    right_button,
    sit_through,
    spot,
    tap_afresh,
    tap_in_view,
    wait_for_revision,
    wait_for_version,
    wait_until_awake,
    wait_until_live,
)
from .tweaks import bots_keep_every_card, bots_wait_to_be_hurried


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()


def call(page):
    page.locator("summary.zouave").click()
    page.get_by_role("button", name="Yes, call it").click()


def click(page, button):
    page.keyboard.press("s")  # skips a call that is being shown
    wait_until_awake(button)
    button.click()


def expect_the_end(game, *pages):
    table = read(game)
    for page in pages:
        last = table.view.order[-1]
        is_theirs = page.locator("#table").get_attribute("data-seat") == str(last)
        name = "You" if is_theirs else table.names[last]
        expect(page.locator(".loser")).to_have_text(f"{name}ZOUAVED")
        expect(page.locator(".order li bdi").last).to_have_text(name)


@pytest.mark.main
def test_two_people_sign_up_and_make_a_right_and_a_false_call(browser):
    host = browser.page(path="/", calm=True)
    host.get_by_role("link", name="Sign up and play").click()
    sign_up(host, "Ann")
    host.get_by_role("link", name="New table").click()
    host.locator("#more summary").click()
    host.get_by_label("One look at each turn").uncheck()
    host.get_by_label("One deal").check()
    host.get_by_role("button", name="Open the table").click()
    guest = browser.page(path=host.locator("#invitation code").inner_text(), calm=True, **PHONE)
    sign_up(guest, "Ben")
    expect(host.locator("#table")).to_have_attribute("data-status", "playing")
    game, pages = Game.objects.get(), {"Ann": host, "Ben": guest}
    first_name, second_name = read(game).names
    first, second = pages[first_name], pages[second_name]

    first.locator("#lift").click()
    wait_for_version(first, 1)
    view = read(game).view
    wrong = next(s for s in view.spots if s not in belongs(view.tops, 0, view.held))
    spot(first, wrong).click()
    call(second)
    expect(first.locator("#verdict")).to_contain_text("You take a card from each")
    expect(second.locator("#verdict")).to_contain_text(f"{first_name} takes a card from each")

    click(second, second.locator("#lift"))
    wait_for_version(second, 4)
    click(second, right_button(second, game))
    call(first)
    expect(second.locator("#verdict")).to_contain_text("A false call: you made no")
    expect(first.locator(".allowance")).to_have_text("1 false call left")

    play_rightly(game)
    expect_the_end(game, host, guest)


@pytest.mark.main
def test_a_whole_game_by_touch_on_small_phones(browser, ann, ben):
    game = begin(ann, ben, deck=short_deck())
    pages = {user.username: browser.at_table(user, game, **PHONE) for user in (ann, ben)}

    play_out(game, pages, tap_in_view)
    expect_the_end(game, *pages.values())


@pytest.mark.main
def test_a_whole_glance_game_against_a_bot_on_a_small_phone(browser, ann):
    game = begin(ann, bot_count=1, deck=short_deck(), **GLANCE)
    page = browser.at_table(ann, game, **PHONE)

    sit_through(page, game)

    expect_the_end(game, page)
    expect(page.locator("#rematch")).to_be_in_viewport(ratio=1)


def test_a_call_by_its_shortcut(browser, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "6H", ""))
    pages = {user.username: browser.at_table(user, game, calm=True) for user in (ann, ben)}
    for version, (name, keys) in enumerate([("Ann", "l"), ("Ann", "o"), ("Ben", "z Enter")]):
        wait_for_version(pages[name], version)
        for key in keys.split():
            pages[name].keyboard.press(key)
    expect(pages["Ann"].locator("#verdict")).to_contain_text("The 6 belonged")


@pytest.mark.main
def test_a_whole_game_without_javascript(browser, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "6H", ""))
    address = game.get_absolute_url()
    pages = {u.username: browser.page(u, address, java_script_enabled=False) for u in (ann, ben)}
    pages["Ann"].locator("#lift").click()
    spot(pages["Ann"], "own").click()
    wait_for_version(pages["Ann"], 2)
    pages["Ben"].get_by_role("link", name="Refresh the table").click()
    call(pages["Ben"])
    expect(pages["Ben"].locator("#verdict")).to_contain_text("The 6 belonged")

    game = begin(ann, ben, deck=short_deck())
    while (table := read(game)).is_playing:
        page = pages[table.to_play.name]
        if not table.view.held:  # within a turn, each answer is the table as it stands
            page.goto(game.get_absolute_url())
        right_button(page, game).click()
        wait_for_version(page, table.game.version + 1)
    expect_the_end(game, page)


@tweaked(bots_keep_every_card, bots_wait_to_be_hurried)
def test_play_now_deals_a_game_against_bots_that_can_be_hurried(browser, ann):
    def hurry_the_bots():
        while (table := read(Game.objects.get())).to_play.is_bot:
            wait_for_revision(page, table.game.revision)
            tap_afresh(page.locator("#hurry"))
            wait_for_revision(page, table.game.revision + 1)

    page = browser.page(ann, "/", **PHONE)

    page.get_by_role("button", name="Play now").tap()
    wait_until_live(page)
    hurry_the_bots()
    tap_afresh(page.locator("#lift"))
    spot(page, "own").tap()

    expect(page.locator("#recent")).to_contain_text("Ann places")
    hurry_the_bots()
    expect(page.locator("#recent li").first).to_contain_text(re.compile(r"Bot \w+ places"))
