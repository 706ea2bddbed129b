"""Pages that stay open while something happens elsewhere."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.circles import members, rounds
from games.lobby import rematches, seating
from games.models import Game
from games.moderation import disputes, reports, rulings
from tests.support.site import eventually
from tests.support.tables import begin, do, gather, play_rightly, rigged, short_deck, stack

from .driver import PHONE, set_hidden, wait_until_live


@pytest.fixture
def circle(ann, ben):
    circle = members.create(ann, "The Family")
    members.join(circle, ben)
    return circle


def at_circle(browser, user, circle):
    page = browser.page(user, circle.get_absolute_url())
    wait_until_live(page)
    return page


def test_a_removal_stays_news_until_the_circles_page_is_in_view(browser, circle, ann, ben):
    page = at_circle(browser, ben, circle)
    set_hidden(page, True)
    remove = f"{circle.get_absolute_url()}members/{ben.pk}/remove/"

    with page.expect_response(lambda reply: reply.status == 204):
        browser.site.visitor(ann).post(remove)
    assert ben.notices.filter(kind="expelled", medium="site").exists()

    set_hidden(page, False)
    expect(page.get_by_text("You were removed from this circle")).to_be_visible()
    assert not ben.notices.exists()


def test_a_circle_shows_a_new_name_a_new_organiser_and_the_round_that_is_next(
    browser, circle, ann, ben, cy
):
    members.join(circle, cy)
    page, organiser = at_circle(browser, ben, circle), browser.site.visitor(ann)
    rounds.change_setup(circle, ann, name="The Cousins")
    rounds.deal(circle, ann, 1)

    organiser.post(f"{circle.get_absolute_url()}leave/")

    expect(page.locator("h1")).to_have_text("The Cousins")
    expect(page.get_by_role("link", name="Settings")).to_be_visible()
    expect(page.get_by_text("Report this circle")).to_have_count(0)
    page.locator("#deal-1").evaluate("button => button.click()")
    expect(page.get_by_text("Round 2 is dealt.")).to_be_visible()


def test_a_hidden_message_goes_from_an_open_circle(browser, circle, ann, ben, mona):
    members.say(circle, ann, "You rotter.")
    case = reports.file(circle.messages.get(), ben, "Rude.")
    page = at_circle(browser, ben, circle)
    expect(page.get_by_text("You rotter.")).to_be_visible()

    desk = f"/admin/games/dispute/{case.pk}/change/"
    browser.site.visitor(mona).post(desk, ruling="hide", reason="Rude indeed.")

    expect(page.get_by_text("You rotter.")).to_have_count(0)


def test_a_ruling_is_under_the_felt_and_is_seen_only_in_view(browser, ann, ben, mona):
    game = begin(ann, ben, deck=stack("3C", "4H", "7S"))
    do(game, ann, "lift", "own")
    do(game, ben, "call")
    case = disputes.dispute_call(game.pk, 0, ann, "slip", "My thumb.")
    page = browser.at_table(ben, game, calm=True, **PHONE)
    set_hidden(page, True)
    news = ben.notices.filter(kind="ruling", medium="site")

    rulings.rule(case, mona, "overturn", "The line was down.")

    expect(page.locator(".ruling").get_by_text("The line was down.")).to_be_in_viewport()
    assert news.exists()
    set_hidden(page, False)
    eventually(lambda: page.title() and not news.exists())


@pytest.fixture
def evening(ann, ben):
    game = gather(ann, ben, deck_size=28)
    with rigged(short_deck()):
        seating.start(game.pk, ann, fill=False)
    play_rightly(game)
    return game


def test_whoever_reads_the_replay_is_told_of_the_evenings_next_game(browser, evening, ann, ben):
    page = browser.page(ben, f"{evening.get_absolute_url()}replay/#sheet", **PHONE)
    wait_until_live(page)

    rematch = browser.site.visitor(ann).post(f"{evening.get_absolute_url()}rematch/")

    page.locator("#next-of-evening a").tap()
    expect(page).to_have_url(rematch.headers["Location"])


def test_a_table_that_is_called_off_takes_its_players_back(browser, evening, ann, ben):
    gathering = rematches.rematch(evening.pk, ann, at_once=False)
    page = browser.at_table(ben, gathering)

    browser.site.visitor(ann).post(f"{gathering.get_absolute_url()}cancel/")

    expect(page).to_have_url(evening.get_absolute_url())
    expect(page.get_by_text("That table was called off.")).to_be_visible()
    expect(page.locator("#rematch")).to_be_visible()


def test_the_others_learn_that_a_stand_in_can_soon_be_seated_for_the_host(browser, ann, ben):
    game = gather(ann, ben)
    with rigged():
        seating.start(game.pk, ann, fill=False)
    page = browser.at_table(ben, game)

    for seconds, shown, hidden in ((30, "-soon", ""), (130, "", "-soon")):
        Game.objects.revise(moved_at=timezone.now() - timedelta(seconds=seconds))
        page.reload()
        expect(page.locator(f"#stand-in{shown}")).to_be_visible()
        expect(page.locator(f"#stand-in{hidden}")).to_be_hidden()
