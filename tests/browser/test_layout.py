"""The table can be read at any size of table, window, name and text, and in other browsers."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from games.learn.lessons import LESSONS
from games.models import Game
from tests.support.site import CHECKOUT, eventually
from tests.support.tables import GLANCE, begin, do, let_stand, make_user, read, stack, watch

from . import engines
from .axe import faults, phone_with_axe
from .driver import PHONE, hold_scenes, middle, stop_the_clock

FIND_FAULTS = f"({(Path(__file__).parent / 'layout.js').read_text()})()"
SET_TEXT = "document.documentElement.style.fontSize = '{}%'"
# Width, height, and the size of text.
WINDOWS = [(360, 640, 100), (390, 844, 100), (740, 360, 100), (1280, 720, 100), (1920, 1080, 100)]
WINDOWS += [(360, 640, 200), (390, 844, 200), (740, 360, 200)]
NAMES = ["Alexandra Montgomery-Lee", "אברהם בן־אליעזר הכהן", "אברהם בן־אלישע הלוי"]
NAMES += ["欧阳修文忠公醉翁六一居士", *(f"WilhelminaWoolworth{n}" for n in range(13))]
SMALL_PHONE = {"width": 360, "height": 640}
SLIP = stack("5S", "6H 7H 2D", "AC 4C", "3S")

in_english_and_german = pytest.mark.parametrize("locale", ["en-GB", "de-DE"])

pytestmark = pytest.mark.usefixtures("chinese_font")


def layout_faults(page):
    """Of a page in Chromium or Firefox, in every window."""
    found = []
    for width, height, text in WINDOWS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SET_TEXT.format(text))
        found += [f"{width}x{height} {text}%: {f}" for f in page.evaluate(FIND_FAULTS).splitlines()]
    return found


def cards_in_each_hand(ann, seats):
    """One game, in which every pack shows a card, as each kind of seat comes to hold one."""
    players = [ann, *map(make_user, NAMES[: seats - 1])]
    game = begin(*players, deck_size=52, snap=10)
    for player in players:
        do(game, player, "lift", "own")
    for player in players[:6]:
        do(game, player, "lift")
        later = timezone.now() + timedelta(hours=1)
        Game.objects.update(card_deadline=later, due_at=later)
        game.seats.update(seen_version=game.version)  # so that nothing is played back
        yield game, player
        do(game, player, "own")


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6, 7, 12, 17])
def test_everything_that_a_turn_needs_is_in_view(browser, ann, seats):
    english = browser.page(ann, calm=True)
    german = browser.page(ann, calm=True, color_scheme="dark", locale="de-DE")
    for game, holder in cards_in_each_hand(ann, seats):
        for page in (english, german):
            page.goto(game.get_absolute_url())

            assert layout_faults(page) == [], holder
            assert page.locator("#hand .seconds").count() == (holder == ann)
            assert page.locator(".spot").count() >= (seats + 1 if holder == ann else 0)
            expect(page.locator(".zouave")).to_be_visible()


@pytest.mark.parametrize("seats", [2, 6, 17])
@pytest.mark.thorough
def test_firefox_lays_the_table_out_as_well(site, ann, seats, tmp_path):
    with engines.firefox(tmp_path) as page:
        page.sign_in(ann, site)
        for game, holder in cards_in_each_hand(ann, seats):
            page.goto(site.url + game.get_absolute_url())

            assert layout_faults(page) == [], holder
            assert page.evaluate("document.querySelectorAll('#hand .card').length") == 1


@pytest.mark.thorough
def test_a_turn_and_a_call_in_firefox(site, ann, ben, tmp_path):
    game = begin(ann, ben, deck=stack("5S", "6H", ""))
    with engines.firefox(tmp_path) as page:
        page.sign_in(ann, site)
        page.goto(site.url + game.get_absolute_url())

        page.click("#lift")
        page.click("[value=own]")
        eventually(lambda: read(game).game.version == 2)
        page.click(".closely > summary")
        box = "document.querySelector('{}').getBoundingClientRect().bottom".format
        assert page.evaluate(box(".closely > .turn")) == pytest.approx(page.evaluate(box("#felt")))
        site.visitor(ben).act(game, 2, do="call")

        verdict = "document.getElementById('verdict')?.textContent"
        assert "The 6 belonged" in eventually(lambda: page.evaluate(verdict))
        assert page.evaluate("document.querySelector('.too-old').offsetHeight") == 0


def test_each_button_of_the_bar_is_named_by_its_words(browser, ann, ben):
    page = browser.at_table(ann, begin(ann, ben))

    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]

    names = [node["name"]["value"] for node in tree if node["role"]["value"] == "button"]
    assert sorted(names) == ["Lift", "More", "ZOUAVE! 2 false calls left"]


def test_the_check_finds_a_covered_rank_and_a_small_place(browser, ann, ben):
    page = browser.at_table(ann, begin(ann, ben), **PHONE)

    page.locator(".piles .count").evaluate("count => count.style.inset = '10px auto auto 10px'")
    page.locator(".near .seat").evaluate("seat => seat.style.setProperty('--unit', '40px')")

    assert "is over the rank" in page.evaluate(FIND_FAULTS)
    assert "is under 44 px" in page.evaluate(FIND_FAULTS)


@pytest.mark.parametrize("seats", [2, 6])
def test_a_rivals_card_is_nearer_their_seat_than_any_other(browser, ann, seats):
    page = browser.page(ann, calm=True)
    for game, holder in cards_in_each_hand(ann, seats):
        page.goto(game.get_absolute_url())
        for width, height, _ in WINDOWS[:4]:
            page.set_viewport_size({"width": width, "height": height})
            card = complex(*middle(page.locator("#hand")))
            away = [abs(complex(*middle(page.locator(f"#seat-{n}"))) - card) for n in range(seats)]

            assert away.index(min(away)) == read(game).seat_of(holder.pk).number, (width, height)


def test_cards_are_sized_by_the_window_and_not_by_the_text(browser, ann, ben):
    page = browser.at_table(ann, begin(ann, ben), **PHONE)
    pile = page.locator('[data-pile="table:0"]')
    before = pile.bounding_box()

    page.evaluate(SET_TEXT.format(200))
    assert pile.bounding_box() == before
    page.set_viewport_size({"width": 1920, "height": 1080})
    assert pile.bounding_box()["width"] > 1.8 * before["width"]


def test_a_cut_name_is_shown_whole_on_a_tap(browser, ann):
    game, _ = next(cards_in_each_hand(ann, 17))
    page = browser.at_table(ann, game, **PHONE)
    is_cut = "name => name.scrollWidth > name.clientWidth"
    for number in (1, 2, 3, 4, 7, 10, 16):
        name = page.locator(f"#seat-{number} .cut")
        assert name.evaluate(is_cut)

        name.tap()

        assert not name.evaluate(is_cut)
        expect(name).to_be_in_viewport(ratio=1)
        page.locator("#prompt").tap()


@in_english_and_german
def test_a_look_and_its_answer_keep_to_the_layout(browser, ann, ben, cy, locale):
    game = begin(ben, ann, cy, deck=SLIP, **GLANCE)
    do(game, ben, "lift", "table:0", "own")
    page = browser.page(ann, calm=True, locale=locale)
    stop_the_clock(page)  # so that a scene stays up for as long as it is looked at

    not_yet = timezone.now() + timedelta(minutes=2)  # or a slow page would join the look late
    for step, shows in ((watch, ".is-look .hand .card"), (let_stand, "#stage .stamp")):
        step(game, ann)
        Game.objects.update(due_at=None)
        Game.objects.exclude(look_began_at=None).update(look_began_at=not_yet)
        page.goto(game.get_absolute_url())
        expect(page.locator(shows)).to_be_visible()

        assert layout_faults(page) == []
        page.goto("about:blank")  # or its socket might bring the answer, which plays only once


@in_english_and_german
def test_a_last_chance_is_in_view_while_its_clock_runs(browser, ann, ben, locale):
    game = begin(ann, ben, pace="30s", listed=True)
    do(game, ann, "lift", "own")
    Game.objects.update(due_at=None)
    page = browser.at_table(ben, game, calm=True, locale=locale, viewport=SMALL_PHONE)

    page.evaluate(SET_TEXT.format(200))

    expect(page.locator("#last-chance")).to_be_in_viewport(ratio=1)


@in_english_and_german
def test_the_drills_first_words_are_whole_in_a_wide_font(browser, locale):
    page = browser.page(path=reverse("learn_drill"), locale=locale, viewport=SMALL_PHONE)

    page.evaluate("document.documentElement.style.setProperty('--serif', 'monospace')")

    expect(page.locator("#prompt")).to_be_in_viewport(ratio=1)


def test_a_calls_verdict_and_its_remarks_leave_whose_turn_it_is_in_view(browser, ann, ben):
    game = begin(ann, ben, deck=stack("6D", "AH 5H", "5S"))
    do(game, ann, "lift", "table:0", "own")
    do(game, ben, "call")

    page = browser.at_table(ann, game, calm=True, **PHONE)

    expect(page.locator("#retorts")).to_be_visible()
    expect(page.locator("#prompt")).to_be_in_viewport(ratio=1)


def test_a_mistake_in_the_replay_leaves_its_moves_number_in_view(browser, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "6H", "2D"))
    do(game, ann, "lift", "own")
    do(game, ben, "call", "leave")

    page = browser.page(ann, f"{game.get_absolute_url()}replay/?at=2", viewport=SMALL_PHONE)

    expect(page.locator("#remarks .verdict strong")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Move 2", exact=True).first).to_be_in_viewport(ratio=1)


def test_a_stamp_breaks_no_word_in_a_wide_font(browser, ann, ben):
    game = begin(ben, ann, deck=stack("5S", "6H", "2D"), **GLANCE)
    do(game, ben, "lift", "own")
    let_stand(game, ann)
    page = browser.page(ann, calm=True)
    hold_scenes(page)
    page.goto(game.get_absolute_url())
    stamp = page.locator("#stage .stamp")
    one_line = stamp.evaluate("stamp => stamp.offsetHeight")

    stamp.evaluate("stamp => stamp.style.letterSpacing = '0.3em'")

    assert stamp.evaluate("stamp => stamp.offsetHeight") == one_line


def test_a_toast_covers_nothing_on_the_felt(browser, ann):
    game, _ = next(cards_in_each_hand(ann, 6))
    page = browser.at_table(ann, game, calm=True)

    page.evaluate("htmx.trigger(document.body, 'refused', {why: 'That was refused. '.repeat(5)})")

    expect(page.locator("#flash")).to_be_visible()
    assert layout_faults(page) == []


@in_english_and_german
def test_the_lessons_and_the_replay_fill_the_screen_too(browser, ann, locale):
    game, _ = next(cards_in_each_hand(ann, 6))
    addresses = [f"/learn/{lesson.slug}/" for lesson in LESSONS]
    addresses += [f"/learn/warm-up/?step={step}" for step in (0, 3, 5, 6)]
    addresses += [f"{game.get_absolute_url()}replay/?at=4"]
    page = browser.page(ann, calm=True, locale=locale)
    for address in addresses:
        page.goto(address)

        assert layout_faults(page) == [], address


@pytest.mark.parametrize("seats", [2, 6, 17])
def test_axe_finds_nothing_at_the_table_or_in_its_sheet(browser, ann, seats):
    game, _ = next(cards_in_each_hand(ann, seats))
    page = browser.sit_down(ann, game, phone_with_axe(browser))

    assert faults(page) == []
    page.locator("#menu").tap()
    assert faults(page) == []


def test_without_javascript_a_looks_list_is_at_the_top_and_the_call_in_view(browser, ann, ben, cy):
    game = begin(ben, ann, cy, deck=SLIP, **GLANCE)
    do(game, ben, "lift", "table:0", "own")
    page = browser.page(ann, game.get_absolute_url(), java_script_enabled=False, **PHONE)
    assert page.get_by_role("link", name="Refresh the table").bounding_box()["y"] < 40
    expect(page.locator("#sheet")).to_be_visible()

    page.locator("#watch").tap()

    assert page.locator(".look").bounding_box()["y"] == 0
    assert page.locator(".look li.placement").count() == 2
    assert sum(page.locator("#call").bounding_box()[side] for side in ("y", "height")) < 740


def test_no_stylesheet_needs_more_than_safari_16():
    for sheet in (CHECKOUT / "static" / "css").iterdir():
        css = sheet.read_text()
        for value in re.findall(r'content: ([^;]+) / "";', css):
            assert f"content: {value}; content: {value} / " in css, sheet.name
        assert not re.search(r"@media [^{]*([<>]|scripting)", css), sheet.name
