"""Today's deal, a circle and talk, from a player's side of the screen."""

import re
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.circles import members
from games.models import Circle, Game
from tests.games.daily.scenes import sees_a_mistake
from tests.support.tables import begin, do, make_user, open_table, store_a_short_deal

from .driver import PHONE, open_sheet, sit_through, tap_afresh, wait_until_live
from .test_whole_games import sign_up


@pytest.mark.main
def test_todays_deal_from_the_home_page_to_a_line_to_share(browser, ann):
    ann.note_warmed_up()
    store_a_short_deal(timezone.localdate(timezone=ZoneInfo("Pacific/Auckland")))
    page = browser.page(ann, "/rules/", calm=True, timezone_id="Pacific/Auckland", **PHONE)
    page.get_by_role("link", name="Home").tap()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])

    page.get_by_role("button", name="Play today's deal").tap()
    wait_until_live(page)
    sit_through(page, Game.objects.get(), calls=sees_a_mistake)
    tap_afresh(page.get_by_role("button", name="Share"))

    expect(page.locator("#flash")).to_contain_text("Copied")
    assert "Won without a fault in " in page.evaluate("navigator.clipboard.readText()")
    page.get_by_role("link", name="Ranking").tap()
    expect(page.locator(".figures .own")).to_contain_text("Ann")
    ann.refresh_from_db()
    assert ann.time_zone == "Pacific/Auckland"


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_visitors_first_page_has_their_own_date(browser, zone):
    """At any hour, one of these two has another date than UTC."""
    page = browser.page(path="/today/", timezone_id=zone)

    today = timezone.localdate(timezone=ZoneInfo(zone))
    expect(page.locator(".billing form")).to_have_attribute("action", f"/today/{today}/")


@pytest.mark.main
def test_a_family_makes_a_circle_talks_and_is_dealt_a_round(browser, ann):
    organiser = browser.page(ann, "/", **PHONE)
    organiser.get_by_role("link", name="New circle").tap()
    organiser.get_by_label("Name").fill("The Woolworths")
    organiser.get_by_role("button", name="Make the circle").tap()
    organiser.get_by_text("Show a QR code").tap()
    expect(organiser.get_by_role("img", name="QR code")).to_be_visible()

    guest = browser.page(path=organiser.locator("#invitation code").inner_text(), **PHONE)
    sign_up(guest, "Бабушка")
    tap_afresh(guest.get_by_role("button", name="Sacrebleu!"))

    expect(organiser.locator("#messages")).to_contain_text("Бабушка Sacrebleu!")
    organiser.get_by_role("button", name="Deal a round").tap()
    guest.locator("#running .entry").tap()
    expect(guest.locator("#table")).to_have_attribute("data-status", "playing")
    assert Circle.objects.get().games.filter(deal_number=1).get().deal_count == 3


def test_a_message_shows_under_the_felt_and_is_marked_at_home(browser, site, ann, ben):
    game = begin(ann, ben, dod := make_user("דוד"))
    home, table = browser.page(ann, "/"), browser.at_table(ben, game, **PHONE)
    wait_until_live(home)

    site.visitor(dod).post(f"/games/{game.pk}/talk/", text="שלום!")

    expect(table.locator("#flash")).to_have_text(re.compile("דוד.*שלום!"))
    expect(table.locator("#menu")).to_have_attribute("data-unread", "")
    open_sheet(table)
    expect(table.locator("#unread")).to_be_in_viewport()
    expect(table.locator("#menu")).not_to_have_attribute("data-unread", "")
    expect(home.locator("#my-turn")).to_contain_text("New talk")


@pytest.mark.parametrize("script", [True, False])
def test_reporting_is_behind_a_menu_that_a_new_message_leaves_open(browser, site, ann, ben, script):
    members.join(circle := members.create(ann, "Us"), ben)
    members.say(circle, ben, "You cheat.")
    page = browser.page(ann, circle.get_absolute_url(), java_script_enabled=script)
    report = page.get_by_role("link", name="Report or block")
    expect(report).to_have_count(0)

    page.locator("#messages summary").press("Enter")
    if script:
        wait_until_live(page)
        site.visitor(ben).post(f"{circle.get_absolute_url()}talk/", text="Twice.")
        expect(page.locator("#messages")).to_contain_text("Twice.")
    page.keyboard.press("Tab")

    expect(report).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("blockquote")).to_contain_text("You cheat.")


@pytest.mark.parametrize("signed_in", [True, False])
def test_an_invitation_shows_who_invites_and_the_next_step_at_once(browser, ann, ben, signed_in):
    for place in (open_table(ann), members.create(ann, "Us")):
        viewer, size = ben if signed_in else None, {"width": 360, "height": 640}
        page = browser.page(viewer, place.get_absolute_url(), viewport=size)

        expect(page.locator(".invites:visible")).to_contain_text("Ann invites you")
        face = page.locator(f".inviter:visible [href$='#portrait-{ann.portrait_shown}']")
        expect(face).to_have_count(1)
        expect(page.locator(".primary:visible")).to_be_in_viewport(ratio=1)


def test_a_finished_table_becomes_a_circle_with_one_tap(browser, ann, ben):
    game = begin(ann, ben)
    do(game, ben, "leave")
    page, home = browser.at_table(ann, game, **PHONE), browser.page(ben, "/")
    page.keyboard.press("s")

    open_sheet(page)
    page.get_by_role("button", name="Make us a circle").tap()
    home.get_by_role("link", name=re.compile("Ann invites you")).click()
    home.get_by_role("button", name="Join the circle").click()

    expect(page.locator("#members summary")).to_have_text("2 members")


def test_a_link_that_can_be_neither_shared_nor_copied_is_shown(browser, ann):
    page, shown = browser.at_table(ann, game := open_table(ann)), []
    refusal = {"permission": {"name": "clipboard-write"}, "setting": "denied"}
    tools = page.context.new_cdp_session(page)
    context = tools.send("Target.getTargetInfo")["targetInfo"]["browserContextId"]
    tools.send("Browser.setPermission", refusal | {"browserContextId": context})
    page.on("dialog", lambda dialog: (shown.append(dialog.default_value), dialog.dismiss()))

    with page.expect_event("dialog"):
        page.get_by_role("button", name="Share the invitation").click()

    assert shown[0].endswith(game.get_absolute_url())
