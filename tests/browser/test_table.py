"""How the table answers a finger, a key and a push."""

import re
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.tables import begin, do, make_user, play_rightly, read, stack

from .driver import PHONE, middle, open_sheet, spot, wait_for_version

DECK = stack("5S", "6H 7H 2D", "4C")


@pytest.fixture
def game(site, ann, ben):
    return begin(ann, ben, deck=DECK)


def test_the_first_pack_lifts_and_the_card_can_be_dragged(browser, game, ann):
    page = browser.at_table(ann, game)
    page.mouse.click(*middle(page.locator("[data-pile='first:0']")))

    page.locator(".hand .card").drag_to(spot(page, "table:0"))

    expect(page.locator("[data-pile='table:0']")).to_have_attribute("data-card", "6H")


def test_a_tap_shows_at_once_on_a_slow_link(browser, game, ann):
    page, held = browser.at_table(ann, game), []
    page.route("**/act/", lambda route: held.append(route))

    page.locator("#lift").click()

    expect(page.locator("#lift")).to_have_class("step taken")
    assert read(game).game.version == 0


def test_a_card_leaves_the_hand_at_once_and_comes_back_if_it_is_not_taken(browser, game, ann):
    do(game, ann, "lift")
    page, held = browser.at_table(ann, game), []
    page.route("**/act/", lambda route: held.append(route))
    in_hand = page.locator("#hand .card")

    # Read in the very task that follows the tap, so no time can have passed.
    opacity = spot(page, "own").evaluate(
        """spot => {
          spot.click();
          return getComputedStyle(document.querySelector("#hand .card")).opacity;
        }"""
    )
    assert opacity == "0"
    expect(page.locator(".flying")).to_have_count(1)

    held[0].continue_(post_data=held[0].request.post_data.replace("version=1", "version=0"))
    expect(page.locator("#flash")).to_contain_text("cost nothing")
    expect(in_hand).to_have_css("opacity", "1")
    expect(page.locator(".flying")).to_have_count(0)


def test_a_push_keeps_focus_scroll_typing_and_an_open_confirmation(browser, site, game, ann, ben):
    do(game, ann, "lift", "table:0")
    page = browser.at_table(ben, game, **PHONE)
    page.locator("summary.zouave").tap()
    open_sheet(page)
    page.get_by_label("Your message").fill("Half a tho")
    page.locator("#sheet").evaluate("sheet => sheet.scrollTo(0, 60)")
    top = page.get_by_label("Your message").bounding_box()["y"]

    site.visitor(ann).act(game, 2, on="table:0")
    site.visitor(ann).post(f"/games/{game.pk}/talk/", text="Two in a row!")

    wait_for_version(page, 3)
    expect(page.locator("#messages")).to_contain_text("Two in a row!")
    expect(page.get_by_label("Your message")).to_be_focused()
    expect(page.get_by_label("Your message")).to_have_value("Half a tho")
    expect(page.get_by_role("button", name="Yes, call it")).to_be_visible()
    assert page.locator("#sheet").evaluate("sheet => sheet.scrollTop") > 0
    assert page.get_by_label("Your message").bounding_box()["y"] == pytest.approx(top, abs=30)


def test_a_message_is_sent_live_and_typing_it_plays_no_card(browser, game, ann, ben):
    sender, reader = browser.at_table(ann, game), browser.at_table(ben, game)
    open_sheet(sender)

    sender.get_by_label("Your message").press_sequentially("<b>lol</b>\n")

    expect(reader.locator("#messages")).to_contain_text("Ann <b>lol</b>")
    expect(sender.get_by_label("Your message")).to_have_value("")
    assert read(game).game.version == 0


def test_shortcuts_can_be_turned_off(browser, game, ann):
    do(game, ann, "lift")
    page = browser.at_table(ann, game)
    open_sheet(page)
    page.get_by_text("Keyboard shortcuts").click()
    page.get_by_label("Use these shortcuts").uncheck()
    page.reload()

    page.keyboard.press("o")
    spot(page, "table:0").click()

    expect(page.locator("[data-pile='table:0']")).to_have_attribute("data-card", "6H")


def test_moves_and_calls_are_announced_once_each(browser, game, ann, ben):
    player, caller = browser.at_table(ann, game), browser.at_table(ben, game)

    player.locator("#lift").click()
    spot(player, "own").click()
    caller.locator("summary.zouave").click()
    caller.locator(".confirm").click()

    expect(player.locator("#announcer")).to_contain_text("Ben calls")
    heard = player.locator("#announcer").text_content()
    for news in ("Where does the six of hearts go?", "You place the six of hearts", "Ben calls"):
        assert heard.count(news) == 1


def test_an_early_lift_at_a_live_table_is_kept_until_the_pause_is_over(browser, site, ann, ben, cy):
    game = begin(ann, ben, cy, pace="30s", snap=10)
    do(game, ann, "lift")
    page = browser.at_table(ben, game)

    site.visitor(ann).act(game, 1, on="own")
    page.locator("#lift").click()

    wait_for_version(page, 3)
    expect(page.locator("#flash")).to_be_empty()
    expect(page.locator("#hand").get_by_role("timer")).to_have_text(re.compile("^[1-9] s$"))


def test_a_deadline_shows_in_the_viewers_zone(browser, game, ann):
    due = game.deadline.astimezone(ZoneInfo("Asia/Kathmandu"))

    page = browser.at_table(ann, game, timezone_id="Asia/Kathmandu", locale="en-GB")

    expect(page.locator(".clock")).to_contain_text(f"{due.hour}:{due.minute:02}")


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6])
def test_all_it_takes_to_place_or_call_fits_a_small_phone(browser, seats):
    players = [make_user(f"Wilhelmina Woolworth {n}") for n in range(seats)]
    hands = ["2C", "9C", "JC", "QC", "KC"][: seats - 1]
    game = begin(*players, deck=stack("5S", *hands, "6H 5H 5C 7H 8H", size=52))
    for player in players[:-1]:
        do(game, player, "lift", "own")
    do(game, players[-1], "lift", "table:0", "table:new", "table:new", "table:0", "table:0")

    page = browser.page(**PHONE)
    for player, needed in ((players[-1], ".spot"), (players[0], ".zouave")):
        browser.sit_down(player, game, page)
        for target in page.locator(needed).all():
            box = target.bounding_box()
            assert min(box["width"], box["height"]) >= 44
        for part in page.locator(f"{needed}, [data-pile], #play-again").all():
            expect(part).to_be_in_viewport(ratio=0.99)


def just_loaded_a_neighbour(table):
    view = table.view
    return view.version > 30 and view.held and view.open and view.open[-1].on.kind == "side"


@pytest.mark.parametrize("width", [320, 640])  # the second is a laptop at 200%
def test_seventeen_long_names_need_no_sideways_scrolling(browser, width):
    players = [make_user(f"{'W' * 21} {n}") for n in range(17)]
    game = begin(*players, deck_size=52)
    table = play_rightly(game, until=just_loaded_a_neighbour)

    page = browser.at_table(table.to_play.user, game, viewport={"width": width, "height": 400})

    assert page.evaluate("document.documentElement.scrollWidth") == width
    spot(page, "own").click()
    wait_for_version(page, table.game.version + 1)


def test_a_table_page_is_light_and_asks_no_other_host(browser, site, game, ann):
    play_rightly(game, until=lambda table: table.game.version > 20)
    page, requests = browser.page(ann), []
    page.on("requestfinished", lambda request: requests.append(request))

    page.goto(game.get_absolute_url(), wait_until="networkidle")

    assert all(request.url.startswith(site.url) for request in requests)
    assert 20_000 < sum(request.sizes()["responseBodySize"] for request in requests) < 100_000
