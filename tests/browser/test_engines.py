"""The site works in each of the three engines, with a real pointer."""

import pytest

from games.models import Game, Pace, Run
from games.play import bots
from games.rules import Lift
from games.rules.actions import write_action
from tests.support.site import eventually
from tests.support.tables import PASSWORD, begin, read
from tests.support.tweaks import deal_short_games, tweaked

from . import engines

pytestmark = [pytest.mark.thorough, tweaked(deal_short_games)]


@pytest.fixture(params=[engines.chromium, engines.firefox, engines.webkit])
def page(request, site, tmp_path):
    with request.param(tmp_path) as page:
        yield page


def make_the_right_move(page, game):
    """A card is lifted by its pack, which is a label of Lift."""
    table = read(game)
    move, shown = bots.right_move(table.view), f'#table[data-version="{table.game.version}"]'
    page.click(f"{shown} .lifter" if isinstance(move, Lift) else f'{shown} [value="{move.on}"]')
    eventually(lambda: read(game).game.version > table.game.version)


def warm_up(page):
    page.click("#lift")
    for version, place in enumerate(["table:0", "table:new", "side:1", "side:1", "own"], 1):
        page.click(f'#table[data-version="{version}"] [value="{place}"]')
    page.click("#watch")
    assert "See a mistake?" in page.text(".is-look #caption")
    page.click("#call")
    page.click("#go-on")


def play_a_turn_and_call_the_next(page, game):
    while read(game).view.turn == Run.SEAT:
        make_the_right_move(page, game)
    page.click("#watch")
    assert "See a mistake?" in page.text(".is-look #caption")
    page.click("#call")
    assert "Zouave!" in page.text("#verdict")


def sign_up(page, name):
    page.click(".masthead .sign-up")
    for field, text in (("username", name), ("password1", PASSWORD)):
        page.click(f"label[for=id_{field}]")
        page.type(text)
    page.click("main form .primary")


def open_a_table_in_one_room(page):
    page.click('main a[href^="/games/new/"]')
    page.click("label:has([value=now]) .picture")
    page.click("#more summary")
    page.click('label:has([name=pack][value="28"])')
    page.click("#new-table > .primary")
    return eventually(Game.objects.filter(pace=Pace.NONE, deck_size=28).first)


def test_a_stranger_plays_signs_up_and_hosts_a_game_to_its_end(page, site, ben):
    page.goto(site.url)
    page.click("#play-first")
    warm_up(page)
    run = Run.objects.get()
    play_a_turn_and_call_the_next(page, run.game)
    page.click("#menu")
    page.click('#sheet a[href="/"]')
    sign_up(page, "gus")
    game, bens_phone = open_a_table_in_one_room(page), site.visitor(ben)
    bens_phone.post(f"{game.get_absolute_url()}join/")
    page.text(".chairs li + li")
    page.click("#begin")
    eventually(lambda: read(game).is_playing)

    while (table := read(game)).is_playing:
        if table.to_play.user == ben:
            bens_phone.act(game, table.game.version, **write_action(bots.right_move(table.view)))
        else:
            make_the_right_move(page, game)

    assert "ZOUAVED" in page.text("#result")
    assert Run.objects.get(user__username="gus") == run


def test_webkit_keeps_the_felts_text_in_proportion_when_it_is_zoomed(site, ann, ben, tmp_path):
    """WebDriver cannot zoom a page, but the `zoom` property has the same fault."""
    width = "document.querySelector('{}').offsetWidth".format
    proportion = f"{width('.name .portrait')} / {width('.piles .pile')}"
    with engines.webkit(tmp_path) as page:
        page.sign_in(ann, site)
        page.goto(site.url + begin(ann, ben).get_absolute_url())
        usual = page.evaluate(proportion)

        page.evaluate("document.documentElement.style.zoom = 1.5")
        page.evaluate("dispatchEvent(new Event('resize'))")

        assert page.evaluate(proportion) == pytest.approx(usual, rel=0.05)
