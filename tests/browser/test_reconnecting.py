import pytest

from games.models import Game
from tests.support.tables import begin

from .driver import wait_for


@pytest.mark.restarts
def test_a_page_that_reconnects_takes_the_sites_table_even_if_it_is_older(browser, site, ann, ben):
    game = begin(ann, ben)
    Game.objects.filter(pk=game.pk).update(revision=50)
    page = browser.at_table(ben, game)

    site.stop()
    Game.objects.filter(pk=game.pk).update(revision=10)  # as restoring a backup would
    site.start()

    wait_for(page, '#table[data-revision="10"]')
    assert page.locator("#offline").inner_text() == ""
    browser.errors[:] = [error for error in browser.errors if "WebSocket" not in error]
