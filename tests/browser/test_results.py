"""Going out, answering a catch, and an ending, on a phone."""

import pytest
from playwright.sync_api import expect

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

from .driver import PHONE, open_sheet, tap_afresh, wait_for_revision


def test_a_winner_has_the_laurel_until_they_turn_to_the_play(browser, ann, ben, cy):
    game = begin_a_rout(ann, ben, cy, make_user("Dot"), **GLANCE)
    shed_all(game, ann)
    page = browser.at_table(ann, game, calm=True, **PHONE)
    expect(page.locator("#prompt")).to_have_text("Your last card! If it stands, you win.")

    let_stand(game, ben)
    do(game, ben, "lift")
    expect(page.locator("#gone-out .laurel")).to_be_in_viewport(ratio=1)
    expect(page.locator("#next-game")).to_be_visible()

    tap_afresh(page.get_by_text("Watch the others"))
    do(game, ben, "own")
    wait_for_revision(page, read(game).game.revision)
    expect(page.locator("#gone-out")).to_be_hidden()


def test_a_catch_is_answered_in_one_tap_and_heard_at_the_next_visit(browser, ann, ben):
    game = begin(ann, ben, deck=stack("3C", "4H", "7S"))
    do(game, ann, "lift", "own")
    do(game, ben, "call")
    page = browser.at_table(ann, game, calm=True, **PHONE)

    page.locator("#skip").click()
    tap_afresh(page.locator("#retort-sacrebleu"))

    expect(page.locator("#bubble")).to_contain_text("Sacrebleu!")
    assert read(game).game.version == 3
    expect(browser.at_table(ben, game, calm=True, **PHONE).locator("#bubble")).to_have_text(
        "AnnSacrebleu!"
    )


@pytest.mark.parametrize("deal_count", [1, 3])
def test_an_ending_is_one_screen_and_the_rest_is_in_the_sheet(browser, ann, ben, cy, deal_count):
    game = begin_a_rout(ann, ben, cy, make_user("Dot"), deal_count=deal_count)
    for deal in game.all_deals():
        play_rightly(deal)
    page = browser.at_table(ann, game, calm=True, **PHONE)

    page.locator("#skip").click()
    for part in (".podium", "#order", "#rating", "#rematch"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("#felt")).to_be_hidden()

    open_sheet(page)
    for part in ("#felt", "#make-circle", "#talk"):
        expect(page.locator(part)).to_be_visible()
