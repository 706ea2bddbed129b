from playwright.sync_api import expect

from games.models import Game
from tests.support.tables import begin, do

from .driver import wait_for, wait_for_version


def test_a_page_that_reconnects_takes_the_sites_table_even_if_it_is_older(browser, ann, ben):
    game = begin(ann, ben)
    Game.objects.filter(pk=game.pk).update(revision=50)
    page = browser.at_table(ben, game)
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_have_text("Offline. Reconnecting…")

    Game.objects.filter(pk=game.pk).update(revision=10)  # as restoring a backup would
    browser.site.stop()
    browser.site.start()
    page.context.set_offline(False)

    wait_for(page, '#table[data-revision="10"]')
    do(game, ann, "lift")
    wait_for_version(page, 1)
    browser.errors = [error for error in browser.errors if "WebSocket connection" not in error]
