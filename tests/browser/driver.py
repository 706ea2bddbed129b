"""Chromium, and the things that a player does in it."""

import os
import time
from contextlib import contextmanager
from unittest import mock

from django.conf import settings
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from games.play import bots
from games.rules import Lift
from tests.support.services import program
from tests.support.site import TIMEOUT, session_key
from tests.support.tables import read
from tests.support.tweaks import LONG

from . import fonts

CHROMIUM = ("chromium", "chromium-browser")
FLAGS = ["--disable-quic"]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
WATCH_AWAITS_A_TAP = "#watch:not([hidden], .taken)"

expect.set_options(timeout=TIMEOUT * 1000)


class Browser:
    def __init__(self, chromium, site):
        self.chromium = chromium
        self.site = site
        self.errors = []  # from every page's console

    def page(self, user=None, path=None, *, calm=False, **options):
        """A `calm` player has turned motion and sound off."""
        options = DESKTOP | ({"reduced_motion": "reduce"} if calm else {}) | options
        context = self.chromium.new_context(base_url=self.site.url, **options)
        if calm:
            context.add_init_script("if (origin !== 'null') localStorage.sound = 'off'")
        page = context.new_page()
        if user:
            self.hand_to(user, page)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self.note_error)
        if path:
            page.goto(path)
        return page

    def hand_to(self, user, page):
        """Sign this page's browser in as `user`, or out if there is none."""
        page.context.clear_cookies()
        if user:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_key(user)}
            page.context.add_cookies([cookie | {"url": self.site.url}])

    def visit(self, page, user, address):
        page.goto("about:blank")  # a live page would notice the change of player, and go to sign in
        self.hand_to(user, page)
        return page.goto(address)

    def note_error(self, line):
        if line.type == "error" and line.location["url"]:  # axe's own, injected, have no address
            self.errors.append(line.text)

    def at_table(self, user, game, **options):
        return self.sit_down(user, game, self.page(**options))

    def sit_down(self, user, game, page):
        self.hand_to(user, page)
        page.goto(game.get_absolute_url())
        wait_until_live(page)
        return page


@contextmanager
def launch(environment):
    """The headless shell, which is what Playwright runs by default, or else the whole browser."""
    shell = program("chromium-headless-shell", *CHROMIUM)
    # Playwright runs an event loop in this thread, which Django would take for async code.
    with (
        mock.patch.dict(os.environ, DJANGO_ALLOW_ASYNC_UNSAFE="1"),
        sync_playwright() as playwright,
    ):
        options = {"args": FLAGS, "env": os.environ | environment}
        chromium = playwright.chromium.launch(executable_path=shell, **options)
        try:
            yield chromium
        finally:
            connections.close_all()
            chromium.close()


def launch_whole(chromium, **options):
    """Unlike the shell, it has notifications."""
    options |= {"args": FLAGS, "env": os.environ | fonts.environment()}
    return chromium.browser_type.launch(executable_path=program(*CHROMIUM), **options)


def wait_for(page, selector):
    """For waits that a game repeats: `expect` describes the whole page each time that it looks."""
    page.locator(selector).wait_for(state="attached")


def wait_until_live(page):
    wait_for(page, "html[data-connection=live]")


def wait_for_version(page, version):
    wait_for(page, f'#table[data-version="{version}"]')


def wait_for_revision(page, revision):
    """Or for a later one, since a page can move on by itself."""
    reached = "revision => document.getElementById('table').dataset.revision >= revision"
    page.wait_for_function(reached, arg=revision)


def wait_until_awake(button):
    """Playwright's own tap or click scrolls about while it waits. On a page that is still loading,
    taps.js has yet to mark the controls that it holds back."""
    button.wait_for(state="attached")
    button.page.wait_for_load_state()
    button.and_(button.page.locator(":not(:disabled, [aria-disabled])")).wait_for(state="attached")


def tap_afresh(button):
    """For the first tap on a page. Playwright can scroll a button to the very place of its last
    tap, faster than a person could, and that is taken for a double tap."""
    button.scroll_into_view_if_needed()
    button.page.wait_for_timeout(600)
    button.tap()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_in_view(page, button):
    """Tap what a player can reach without scrolling."""
    expect(button).to_be_in_viewport(ratio=1)
    wait_until_awake(button)
    assert page.evaluate("scrollY") == 0
    page.touchscreen.tap(*middle(button))


def open_sheet(page):
    """By the keyboard, so that the next tap cannot be taken for this one's second."""
    press(page.locator("#menu[aria-expanded=false]"), "Enter")
    expect(page.locator("#sheet")).to_be_visible()


def press(control, key):
    """A person reaches a control by another key, without which this would be a double press."""
    control.press("Shift")
    control.press(key)


def go_to(page, control, key):
    """Press `key` until `control` has the focus."""
    for _ in range(60):
        if control.evaluate("control => control === document.activeElement"):
            break
        page.keyboard.press(key)
    expect(control).to_be_focused()


def set_hidden(page, hidden):
    page.evaluate(
        """hidden => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
        }""",
        hidden,
    )


def hold_scenes(page):
    """From its next load, a playback stays at its first scene, however slow the machine."""
    page.add_init_script("""addEventListener("readystatechange", () => {
      for (const scene of document.querySelectorAll("template")) scene.dataset.seconds = 600;
    }, { capture: true, once: true })""")


def stop_the_clock(page):
    """The page's timers move only when they are told to, and its date does not."""
    page.clock.install(time=time.time() - 600)
    page.clock.pause_at(time.time())
    page.clock.set_fixed_time(time.time())  # or it would be ahead of the server, and late


def see_the_look_out(page):
    """On a page whose clock has been installed."""
    wait_for(page, "#stage.is-look:not([hidden])")
    page.clock.fast_forward(2 * LONG.seconds * 1000)


def listen(page):
    """Note all that a screen reader is told from now on. The announcer keeps only the latest."""
    page.evaluate("""() => {
      window.heard = [];
      new MutationObserver((changes) => {
        for (const { addedNodes } of changes) heard.push(addedNodes[0]?.textContent ?? "");
      }).observe(document.getElementById("announcer"), { childList: true });
    }""")


def heard(page):
    return " ".join(page.evaluate("heard"))


def sit_through(page, game, *, calls=lambda table: False):
    """Play one person's glance game to its end, by touch."""
    while (table := read(game)).is_playing:
        revision = table.game.revision
        wait_for_revision(page, revision)
        page.locator("#stage").evaluate("stage => stage.click()")  # skips any playback
        if table.game.look_began_at:
            tap_in_view(page, page.locator("#call" if calls(table) else "#stand"))
        elif not table.has_look_due:
            tap_in_view(page, right_button(page, game))
        elif page.locator(f'#table[data-revision="{revision}"] {WATCH_AWAITS_A_TAP}').count():
            tap_in_view(page, page.locator("#watch"))  # any other look begins by itself
        wait_for_revision(page, revision + 1)


def double_tap(page, control, *, apart, then=lambda: None):
    """Two touches, which the browser takes to have come `apart` seconds from each other however
    slow the machine. `then` is what happens between them."""
    wait_until_awake(control)
    control.scroll_into_view_if_needed()
    (x, y), tools, at = middle(control), page.context.new_cdp_session(page), time.time()
    touch(tools, x, y, at)
    then()
    # Until a new page has been painted, a touch is placed at the scale of a desktop's page.
    page.evaluate("async () => { for (const _ of '123') await new Promise(requestAnimationFrame) }")
    touch(tools, x, y, at + apart)


def touch(tools, x, y, at):
    time.sleep(max(at - time.time(), 0))
    for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
        event = {"type": kind, "touchPoints": points, "timestamp": at}
        tools.send("Input.dispatchTouchEvent", event)


def double_press(page, key, *, apart, then=lambda: None):
    """Like `double_tap`, with a key, or with another key after it if `key` is a pair."""
    first, second = (key, key) if isinstance(key, str) else key
    tools, at = page.context.new_cdp_session(page), time.time()
    strike(tools, first, at)
    then()
    strike(tools, second, at + apart)


def strike(tools, key, at):
    time.sleep(max(at - time.time(), 0))
    event = {"key": key, "text": "\r" if key == "Enter" else key, "timestamp": at}
    for kind in ("keyDown", "keyUp"):
        tools.send("Input.dispatchKeyEvent", event | {"type": kind})


def spot(page, on):
    return page.locator(f'button[name=on][value="{on}"]')


def right_button(page, game):
    """The button that a faultless player would press next."""
    move = bots.right_move(read(game).view)
    return page.locator("#lift") if isinstance(move, Lift) else spot(page, move.on)


def play_out(game, pages, press):
    """Play a game to its end without a mistake. `press(page, button)` makes each action."""
    while (table := read(game)).is_playing:
        page = pages[table.to_play.name]
        wait_for_version(page, table.game.version)
        press(page, right_button(page, game))
        wait_for_version(page, table.game.version + 1)
