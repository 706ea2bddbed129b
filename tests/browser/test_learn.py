import pytest
from playwright.sync_api import expect

from games.learn import drill
from games.learn.attempts import Attempt
from games.learn.lessons import LESSONS
from games.models import Run
from games.rules import Call, Place

from .axe import faults, phone_with_axe
from .driver import (
    PHONE,
    go_to,
    middle,
    open_sheet,
    press,
    see_the_look_out,
    spot,
    stop_the_clock,
    wait_until_awake,
)


def answer_to(lesson, step):
    return Attempt(lesson, step).right


def button_for(page, action):
    if isinstance(action, Place):
        return spot(page, action.on)
    return page.locator(".zouave" if isinstance(action, Call) else "#lift")


def state_of(page):
    return page.locator("[name=state]").input_value()


def tap_without_scrolling(page, button):
    if page.locator("#stage").is_visible():  # a call is being shown
        page.keyboard.press("s")
    expect(button).to_be_in_viewport(ratio=1)
    wait_until_awake(button)
    box = button.bounding_box()
    assert min(box["width"], box["height"]) >= 44
    assert page.evaluate("scrollY") == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    button.tap()


def test_a_stranger_on_a_phone_does_the_lessons_and_the_drill(browser):
    page = browser.page(calm=True, **PHONE)
    page.clock.install()
    page.goto("/")
    page.get_by_role("link", name="Learn").first.tap()

    for lesson in LESSONS:
        for step, task in enumerate(lesson.tasks):
            expect(page.locator("#prompt")).to_have_text(str(task))
            tap_without_scrolling(page, button_for(page, answer_to(lesson, step)))
        expect(page.locator("#prompt")).to_have_text(str(lesson.moral))
        tap_without_scrolling(page, page.locator("#go-on"))
    page.wait_for_url("**/games/*/")
    assert Run.objects.get().user.is_guest

    page.goto("/learn/")
    open_sheet(page)
    page.locator("#sheet").get_by_role("link", name="Zouave or not?").tap()
    expect(page.locator("h1")).to_have_text("Zouave or not?")
    tap_without_scrolling(page, page.locator("#untimed"))
    for score in range(1, drill.MORE_SEATS_AT + 2):
        expect(page.locator(".listing")).to_be_in_viewport(ratio=1)
        wrong = drill.Round.read(state_of(page)).look.finding
        tap_without_scrolling(page, page.locator(".zouave" if wrong else "#stand"))
        expect(page.locator("#streak")).to_have_text(f"Score {score} Best {score}")
        tap_without_scrolling(page, page.locator("#go-on"))


def test_the_drill_is_a_look_on_the_felt_until_three_are_wrong(browser):
    page = browser.page(calm=True, **PHONE)
    page.clock.install()
    page.goto("/learn/drill/")
    tap_without_scrolling(page, page.locator("#watch"))
    right = wrong = 0

    while wrong < drill.MAX_WRONG:
        expect(page.locator("#stage.is-look")).to_be_visible()
        expect(page.locator(".listing")).to_be_hidden()
        round_ = drill.Round.read(state_of(page))
        if not right + wrong:  # its cards move, and left alone it is let stand
            expect(page.locator("#scene [data-place=hand] .card")).to_be_visible()
            see_the_look_out(page)
            is_right = not round_.look.finding
        else:
            wait_until_awake(button := page.locator("#stand" if round_.look.finding else ".zouave"))
            page.touchscreen.tap(*middle(button))
            is_right = False
        right, wrong = right + is_right, wrong + (not is_right)
        expect(page.locator(".lives .lost")).to_have_count(wrong)
        if wrong < drill.MAX_WRONG:
            tap_without_scrolling(page, page.locator("#go-on"))

    expect(page.locator("#prompt")).to_contain_text(f"You judged {right} rightly")
    expect(page.get_by_role("button", name="Play again")).to_be_visible()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_wrong_answer_is_explained_and_tried_again_with_nothing_moved(browser, javascript):
    page = browser.page(path="/learn/second-pack/", java_script_enabled=javascript, **PHONE)
    before = spot(page, "own").bounding_box()

    spot(page, "table:new").tap()

    expect(page.locator("#prompt")).to_contain_text("it belonged on your own second pack")
    assert spot(page, "own").bounding_box() == before
    spot(page, "own").tap()
    page.get_by_role("link", name="Next lesson").tap()
    expect(page.locator("h1")).to_have_text("Another's pack")


@pytest.mark.parametrize(
    ("address", "button"),
    [
        ("", "#lift"),
        ("drill/", "#watch"),
        ("warm-up/", "#lift"),
    ],
)
def test_without_javascript_back_returns_to_the_table_as_it_was_left(browser, address, button):
    page = browser.page(path=f"/learn/{address}", java_script_enabled=False)
    page.locator(button).click()
    expect(page.locator(button)).to_have_count(0)
    left = page.locator("#table").inner_text()
    page.locator("#sheet").get_by_role("link", name="Home").click()
    expect(page).to_have_url("/")

    page.go_back()

    assert page.locator("#table").inner_text() == left


def test_the_lessons_can_be_done_by_keyboard_and_are_announced(browser):
    page = browser.page(path="/learn/")
    keys = {"table:0": "1", "table:new": "n", "own": "o"}

    for lesson in LESSONS:
        for step, task in enumerate(lesson.tasks):
            expect(page.locator("#prompt")).to_have_text(str(task))
            page.wait_for_load_state()
            page.keyboard.press("Shift")  # or the same key twice, this fast, is a double press
            answer = answer_to(lesson, step)
            if not isinstance(answer, Place):
                page.keyboard.press("z" if isinstance(answer, Call) else "l")
            elif str(answer.on) in keys:
                page.keyboard.press(keys[str(answer.on)])
            else:
                go_to(page, spot(page, answer.on), "ArrowRight")
                page.keyboard.press("Enter")
        expect(page.locator("#announcer p").last).to_contain_text(str(lesson.moral))
        expect(page.locator("#go-on")).to_be_focused()
        page.keyboard.press("Shift")
        page.keyboard.press("Enter")

    page.wait_for_url("**/games/*/")


def test_a_call_in_a_lesson_lands_as_a_shout(browser):
    page = browser.page()
    stop_the_clock(page)  # so that the shout stays
    page.goto("/learn/call-a-mistake/")

    page.locator(".zouave").click()

    expect(page.locator(".shout")).to_be_attached()


def test_no_page_of_the_course_has_an_axe_violation(browser):
    page = phone_with_axe(browser, reduced_motion="reduce")

    for address, button in [
        ("/learn/second-pack/", '[value="table:new"]'),
        ("/learn/false-call/", "#lift"),
        ("/learn/drill/", "#untimed"),
        ("/learn/warm-up/", "#lift"),
    ]:
        page.goto(address)
        assert faults(page) == []
        with page.expect_response(f"**{address}"):
            page.locator(button).tap()
        expect(page.locator(".taken")).to_have_count(0)
        assert faults(page) == []


def test_a_reload_or_a_look_at_the_rules_keeps_the_drills_score(browser):
    page = browser.page(path="/learn/drill/")
    page.locator("#untimed").click()
    expect(page.locator("#stand")).to_be_visible()
    page.locator(".zouave" if drill.Round.read(state_of(page)).look.finding else "#stand").click()
    expect(page.locator("#streak")).to_have_text("Score 1 Best 1")

    page.reload()
    expect(page.locator("#streak")).to_have_text("Score 1 Best 1")
    open_sheet(page)
    page.locator("#sheet a[href^='/rules/']").click()
    page.wait_for_url("**/rules/**")
    page.go_back()
    expect(page.locator("#streak")).to_have_text("Score 1 Best 1")


@pytest.mark.parametrize(
    ("address", "button"),
    [("", "#lift"), ("new-pile/", "[value='table:new']"), ("warm-up/", "#lift")],
)
def test_a_reload_back_or_another_language_finds_a_lesson_as_it_was_left(browser, address, button):
    page = browser.page(path=f"/learn/{address}", calm=True, **PHONE)
    step, prompt = page.locator("[name=step]"), page.locator("#prompt")
    page.locator(button).first.click()
    expect(step).to_have_value("1")
    left = prompt.inner_text()

    page.reload()
    expect(prompt).to_have_text(left)
    page.goto("/rules/")
    page.go_back()
    expect(prompt).to_have_text(left)

    page.goto(f"/learn/{address or LESSONS[0].slug + '/'}")
    expect(step).to_have_value("0")
    page.locator(button).first.click()
    expect(step).to_have_value("1")
    open_sheet(page)
    press(page.locator("#sheet").get_by_role("button", name="Deutsch"), "Enter")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(step).to_have_value("1")
