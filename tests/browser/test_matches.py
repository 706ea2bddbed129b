import pytest
from playwright.sync_api import expect

from games.home import flow
from games.models import Game
from games.play import bots
from games.players import preferences
from games.rules.referee import findings
from tests.support.tables import GLANCE, begin_match, do, make_user, play_rightly, read
from tests.support.tweaks import deal_short_games, tweaked

from .axe import faults, phone_with_axe
from .driver import (
    PHONE,
    open_sheet,
    right_button,
    spot,
    tap_afresh,
    tap_in_view,
    wait_for_revision,
    wait_until_live,
)
from .test_layout import layout_faults


def game_on(page):
    return Game.objects.get(pk=page.url.split("/")[-2])


def take_a_sitting(page, user, *, errs):
    """Call any mistake, and play on rightly. Says whether a mistake is still to be made."""
    game = game_on(page)
    expect(page.locator("#deals [aria-current]")).to_have_text(f"Deal {game.deal_number} of 3")
    while (table := read(game)).is_playing and table.awaited.user == user:
        wait_for_revision(page, table.game.revision)
        page.locator("#stage").evaluate("stage => stage.click()")  # skips any playback
        if table.look:
            button = page.locator(".zouave" if findings(table.position.open) else "#stand")
        elif table.has_look_due:
            button = page.locator("#watch")
        elif errs and table.view.held and str(bots.right_move(table.view).on) != "own":
            button, errs = spot(page, "own"), False
        else:
            button = right_button(page, game)
        tap_in_view(page, button)
        wait_for_revision(page, table.game.revision + 1)
    return errs


def pay_a_visit(page, user, *, errs):
    page.goto("/")
    expect(page.locator("#my-turn li")).to_have_count(1)
    tap_afresh(page.locator("#play-turns"))
    while True:
        page.wait_for_selector("#table, #totals")
        if page.locator("#totals").count():
            return errs
        wait_until_live(page)
        errs = take_a_sitting(page, user, errs=errs)
        if game_on(page).is_wholly_over:
            return errs
        page.locator("#stage").evaluate("stage => stage.click()")
        with page.expect_navigation():
            tap_in_view(page, page.locator("#next-game"))


@tweaked(deal_short_games)
def test_two_phones_play_a_whole_match_through_the_one_flow(browser, ann, ben):
    for user in (ann, ben):
        preferences.change(user, extra_time="untimed", is_warmed_up=True)
        flow._note_offer_taken_up(user)
    phones = {user: phone_with_axe(browser, user, calm=True) for user in (ann, ben)}
    phones[ann].goto("/games/new/")
    tap_afresh(phones[ann].get_by_role("button", name="Open the table"))
    wait_until_live(phones[ann])
    phones[ben].goto(phones[ann].url)
    tap_afresh(phones[ben].get_by_role("button", name="Take a seat"))
    expect(phones[ann].locator("#deals [aria-current]")).to_have_text("Deal 1 of 3")
    assert faults(phones[ann]) == []

    deals, errs = game_on(phones[ann]).all_deals(), True
    while running := deals.filter(ended_at=None).first():
        visitor = read(running).awaited.user
        errs = pay_a_visit(phones[visitor], visitor, errs=errs)

    assert sum(len(read(deal).position.calls) for deal in deals) == 1
    waiting = phones[ben if visitor == ann else ann]
    waiting.goto("/")
    tap_afresh(waiting.locator("#news .entry", has_text="Play has ended"))
    wins = {user: user.seats.filter(place=1).count() for user in phones}
    winner, loser = sorted(phones, key=wins.get, reverse=True)
    expect(phones[winner].locator("#prompt")).to_contain_text("You win, and")
    expect(phones[loser].locator("#prompt")).to_contain_text("wins, and you are ZOUAVED")
    for page in phones.values():
        totals = page.locator("#scoreboard td:last-child")
        expect(totals).to_have_text([str(wins[winner]), str(wins[loser])])
        assert faults(page) == []


@pytest.mark.main
def test_an_open_deal_follows_the_others_their_talk_and_the_end(browser, client_of, ann, ben):
    flow._note_offer_taken_up(ann)
    first, second, third = begin_match(ann, ben)
    for deal in (first, third):
        do(deal, ann, "lift", "own")
    page = browser.at_table(ann, second, calm=True, **PHONE)
    expect(page.locator("#next-game")).to_have_text("Done for now")

    do(third, ben, "lift", "own")
    expect(page.locator("#next-game")).to_contain_text("deal 3 of 3")
    expect(page.locator("#deals .awaits")).to_have_text("3")

    client_of(ben).post(f"/games/{third.pk}/talk/", {"text": "Your move"})
    open_sheet(page)
    expect(page.locator("#messages")).to_contain_text("Your move")

    for deal in (second, first, third):
        do(deal, ben, "leave")
    expect(page.locator("#prompt")).to_contain_text("You win, and")
    expect(page.locator("#rematch")).to_be_visible()


@pytest.mark.parametrize("seats", [2, 5])
def test_the_tabs_leave_the_felt_whole_in_every_window(browser, ann, seats):
    others = [make_user(f"Wilhelmina Woolworth {number}") for number in range(seats - 1)]
    deals = begin_match(ann, *others, deck_size=52, **GLANCE)
    for deal in deals:
        play_rightly(deal, until=lambda t: t.game.version > 20 and t.awaited.user == ann)
    page = browser.at_table(ann, deals[1], calm=True, **PHONE)
    page.keyboard.press("s")

    assert layout_faults(page) == []
    for width, height in ((360, 640), (740, 360), (1280, 800)):
        page.set_viewport_size({"width": width, "height": height})
        tabs = page.locator("#deals").bounding_box()
        tops = [seat.bounding_box()["y"] for seat in page.locator("#felt .name").all()]
        assert tabs["y"] + tabs["height"] <= min(tops) + 1


def test_three_deals_give_way_to_a_table_that_cannot_have_them(browser, ann):
    page = browser.page(ann, "/games/new/?deals=3")
    three = page.get_by_label("3 deals at once")

    page.locator("#id_seats").fill("6")
    expect(three).not_to_be_checked()
    page.locator("#id_seats").fill("5")

    expect(three).to_be_checked()
    expect(page.locator("#forecast")).to_contain_text("3 deals at once")
