"""The focus is always on the next step, so that nobody has to hunt for it."""

import pytest
from playwright.sync_api import expect

from games.play import bots
from tests.support.tables import GLANCE, begin, do, play_rightly, read, short_deck, stack

from .driver import go_to, heard, hold_scenes, listen, press, right_button, wait_for_revision

SHORTCUTS = {"table:new": "n", "own": "o"} | {f"table:{n}": str(n + 1) for n in range(4)}


def next_step(table, name):
    """Where this player's focus should be."""
    if not table.is_playing:
        return ".result .primary"
    if table.awaited.name != name:
        return "#onward a"
    if table.has_look_due:
        return "#stand" if table.game.look_began_at else "#watch"
    return "#held, .spot" if table.view.held else "#lift"


def take_a_step(page, table, *, calls):
    """Ann uses shortcuts and arrows where she can, and Ben nothing but Tab and Enter."""
    is_ann = table.awaited.name == "Ann"
    keys = ["Enter"]
    if calls:
        go_to(page, page.locator(".zouave"), "Tab")
        keys += [] if table.look else ["Tab", "Enter"]  # it asks first
    elif table.view.held and not table.has_look_due:
        shortcut = is_ann and SHORTCUTS.get(str(bots.right_move(table.view).on))
        if shortcut:
            keys = [shortcut]
        else:
            go_to(page, right_button(page, table.game), "ArrowRight" if is_ann else "Tab")
    elif is_ann:
        keys = ["s" if table.look else "l"]
    for key in ["Shift", *keys]:  # or the same key twice, this fast, is a double press
        page.keyboard.press(key)


@pytest.mark.parametrize("ends_on_a_call", [False, True], ids=["last card", "call"])
@pytest.mark.parametrize("setup", [GLANCE, {}], ids=["glance", "at leisure"])
def test_the_focus_follows_a_whole_game_and_each_answer_is_told_once(
    browser, ann, ben, setup, ends_on_a_call
):
    game = begin(ann, ben, deck=short_deck(), **setup)
    if ends_on_a_call:  # the rest of the game is the other case's
        play_rightly(game, until=lambda t: t.position.card_count(0) <= 3 and not t.view.held)
        game.seats.update(seen_version=game.version)
    pages = {user.username: browser.at_table(user, game, calm=True) for user in (ann, ben)}
    for name, page in pages.items():
        listen(page)
        go_to(page, page.locator(next_step(read(game), name)), "Tab")
    answers = dict.fromkeys(pages, 0)

    while (table := read(game)).is_playing:
        name = table.awaited.name
        may_call = bool(table.look) if setup else not table.view.held
        calls = ends_on_a_call and may_call and table.position.card_count(0) == 0
        answers[name] += bool(table.look) and not calls
        take_a_step(pages[name], table, calls=calls)
        wait_for_revision(pages[name], table.game.revision + 1)
        table = read(game)
        for name, page in pages.items():
            wait_for_revision(page, table.game.revision)
            expect(page.locator(f":is({next_step(table, name)}):focus")).to_be_visible()

    assert len(table.position.calls) == ends_on_a_call
    for name, page in pages.items():
        assert heard(page).count("No mistake in") == answers[name]
        assert heard(page).count("ZOUAVED") == 1


def test_the_focus_goes_from_skip_to_the_next_step(browser, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "2D", "4C"))
    do(game, ann, "lift", "own")
    page = browser.page()
    hold_scenes(page)
    browser.sit_down(ben, game, page)

    press(page.locator("#skip"), "Enter")

    expect(page.locator("#lift")).to_be_focused()
