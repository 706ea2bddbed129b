"""Can the table be read: at any size of table, of name and of text, and in other browsers."""

import json
import re
import subprocess
from itertools import count

import pytest
from django.conf import settings
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.support.services import Service, program
from tests.support.site import CHECKOUT, eventually, free_port, session_key
from tests.support.tables import begin, do, make_user, play_rightly, read, stack

from .driver import PHONE

# The letters of each seat's name that are not cut off.
NAMES_SHOWN = """() => [...document.querySelectorAll("#table .seat .name bdi")].map((name) => {
  let shown = "";
  for (const text of [name, ...name.children].flatMap((part) => [...part.childNodes])) {
    if (text.nodeType !== Node.TEXT_NODE) continue;
    const part = text.parentNode;
    const ellipsis = part.scrollWidth > part.clientWidth ? 8 : -1;
    const edge = part.getBoundingClientRect().right - ellipsis;
    for (let at = 0; at < text.length; at++) {
      const letter = new Range();
      letter.setStart(text, at);
      letter.setEnd(text, at + 1);
      if (letter.getBoundingClientRect().right <= edge) shown += text.data[at];
    }
  }
  return shown;
})"""


@pytest.mark.parametrize("seats", [14, 17])
def test_a_crowded_table_shows_the_call_and_its_verdict_on_a_small_phone(browser, seats):
    game = begin(*(make_user(f"Player {n}") for n in range(seats)), deck_size=52)
    table = play_rightly(game, until=lambda t: t.game.version > 2 * seats and not t.view.held)
    page = browser.at_table(table.to_play.user, game, **PHONE)

    for part in (".zouave", "#open .chip"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)
    page.locator(".zouave").tap()
    page.locator(".confirm").tap()
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0


def test_every_seat_can_be_told_from_every_other(browser, ann):
    names = ["Alexandra Montgomery", "Alexander Montgomery", "Christopher Robinson"]
    names += ["Christine Robinson", "Christine Robinsen", "Wilhelmina Woolworth 1"]
    players = [make_user(name) for name in (*names, "Wilhelmina Woolworth 2")]
    page = browser.page(**PHONE)
    for guests, bots in ((2, 0), (5, 0), (7, 9)):
        game = begin(ann, *players[:guests], bot_count=bots, deck_size=52)

        shown = browser.sit_down(ann, game, page).evaluate(NAMES_SHOWN)

        assert len(set(shown)) == guests + bots + 1, shown
        if guests == 2:  # there is room
            assert all(name.startswith(("Alexander Mont", "Alexandra Mont")) for name in shown[:2])


def test_large_text_stays_inside_the_lift_button(browser, ann, ben):
    game = begin(ann, ben)
    do(game, ann, "lift", "own")
    lift = browser.at_table(ben, game, **PHONE).locator("#lift")

    # As a phone's own setting does: the text grows, and the boxes do not.
    lift.evaluate("""lift => { for (const part of [...lift.children, lift])
      part.style.fontSize = `${parseFloat(getComputedStyle(part).fontSize) * 2}px` }""")

    assert lift.evaluate("b => b.scrollHeight <= b.clientHeight && b.scrollWidth <= b.clientWidth")


def test_without_javascript_the_refresh_link_is_on_the_first_screen(browser, ann, ben):
    page = browser.page(ann, begin(ann, ben).get_absolute_url(), java_script_enabled=False, **PHONE)

    assert page.get_by_role("link", name="Refresh the table").bounding_box()["y"] < 100


def test_no_stylesheet_needs_more_than_safari_16():
    for sheet in (CHECKOUT / "static" / "css").iterdir():
        css = sheet.read_text()
        for value in re.findall(r'content: ([^;]+) / "";', css):
            assert f"content: {value}; content: {value} / " in css, sheet.name
        assert not re.search(r"@media [^{]*([<>]|scripting)", css), sheet.name


class Firefox:
    """Playwright drives only its own build, so this speaks WebDriver BiDi."""

    def __init__(self, socket):
        self.socket, self.numbers = socket, count()
        self.ask("session.new", capabilities={})
        self.context = self.ask("browsingContext.getTree")["contexts"][0]["context"]

    def ask(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(60))).get("id") != number:
            pass
        return reply["result"]

    def evaluate(self, expression):
        target = {"context": self.context}
        reply = self.ask("script.evaluate", expression=expression, target=target, awaitPromise=True)
        return reply["result"].get("value")

    def click(self, selector):
        find = f"document.querySelector('{selector}:not([aria-disabled])')"
        box = eventually(lambda: self.evaluate(f"JSON.stringify({find}?.getBoundingClientRect())"))
        x, y = (int(json.loads(box)[axis]) + 20 for axis in "xy")
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse"}
        mouse["actions"] = [{"type": "pointerMove", "x": x, "y": y}, *press]
        self.ask("input.performActions", context=self.context, actions=[mouse])


def test_a_turn_and_a_call_in_firefox(site, ann, ben, tmp_path):
    game, port = begin(ann, ben, deck=stack("5S", "6H", "")), free_port()
    command = [program("firefox-esr"), "--headless", "--profile", tmp_path]
    command += ["--remote-debugging-port", port]
    # Nothing but the site is on loopback, and every other request goes to a port that is shut.
    prefs = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1"}
    prefs |= dict.fromkeys(("http_port", "ssl_port"), free_port()) | {"failover_direct": False}
    lines = (f'user_pref("network.proxy.{k}", {json.dumps(v)});\n' for k, v in prefs.items())
    (tmp_path / "user.js").write_text("".join(lines))
    with (
        Service(command, port, env={"HOME": tmp_path}, stderr=subprocess.DEVNULL),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=60) as socket,
    ):
        firefox = Firefox(socket)
        value = {"type": "string", "value": session_key(ann)}
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": value, "domain": "127.0.0.1"}
        firefox.ask("storage.setCookie", cookie=cookie)
        address = site.url + game.get_absolute_url()
        firefox.ask(
            "browsingContext.navigate", context=firefox.context, url=address, wait="complete"
        )

        firefox.click("#lift")
        firefox.click("[value=own]")
        eventually(lambda: read(game).game.version == 2)
        site.visitor(ben).act(game, 2, do="call")

        verdict = "document.getElementById('verdict')?.textContent"
        assert "The 6 belonged" in eventually(lambda: firefox.evaluate(verdict))
        style = "getComputedStyle(document.querySelector('{}'), '{}')".format
        assert "second" in firefox.evaluate(
            style(".near .pile:nth-child(2)", "::after") + ".content"
        )
        assert firefox.evaluate(style(".too-old", "") + ".display") == "none"
