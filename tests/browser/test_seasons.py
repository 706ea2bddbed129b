"""A season's end, as a member with the circle's page open meets it."""

from playwright.sync_api import expect

from games.circles import members, rounds
from games.play import taps
from tests.support.tables import make_user, read

from .axe import faults, phone_with_axe
from .driver import tap_afresh, wait_until_live


def win(game, winner):
    for seat in read(game).seats:
        if seat.user != winner:
            taps.leave(game, seat.user_id)


def test_an_open_page_follows_the_final_to_the_crowning(browser, ann):
    circle = members.create(ann, "The Club", season_rounds=1)
    for name in ("Ben", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy"):
        members.join(circle, make_user(name))
    rounds.deal(circle, ann, 1)
    first, *others = circle.games.all()
    win(first, read(first).seats[0].user)
    page = phone_with_axe(browser, ann, calm=True)
    page.goto(circle.get_absolute_url())
    wait_until_live(page)
    expect(page.locator("#where")).to_contain_text("Round 1 of 1")
    assert faults(page) == []
    page.get_by_text("All 9 players").tap()
    expect(page.locator(".standing:visible")).to_have_count(9)

    for game in others:
        win(game, read(game).seats[0].user)
    expect(page.locator("#finalists li")).to_have_count(4)
    expect(page.locator(".standing:visible")).to_have_count(9)
    final = circle.games.get(round=None, deal_number=1)
    win(final, champion := read(final).seats[3].user)
    expect(page.locator("#champions")).to_contain_text(champion.username)
    tap_afresh(page.locator("#to-crowning"))

    expect(page.locator("#crowning .winner")).to_have_text(champion.username)
    expect(page.locator("#share")).to_be_in_viewport(ratio=1)
    assert faults(page) == []
