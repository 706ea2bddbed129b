"""The installed Chromium, Firefox and WebKit, by WebDriver. Playwright drives only its own builds
of the last two."""

import json
import os
import subprocess
from contextlib import contextmanager
from itertools import count

import httpx
from django.conf import settings
from websockets.sync.client import connect

from tests.support.services import Service, program
from tests.support.site import eventually, free_port, session_key

from . import fonts
from .driver import FLAGS

PATIENCE = 90  # seconds; a browser can be slow to start on a busy machine
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
# The middle of a control, once a player could click it there.
AIM = """(() => {
  const control = document.querySelector(%s);
  if (document.readyState !== "complete" || !control) return null;
  control.scrollIntoView({ block: "nearest" });
  const box = control.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  const isAwake = !control.closest(":disabled, [aria-disabled]");
  return isAwake && control.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
})()"""


class Page:
    """What a player does in any engine. A subclass speaks one of WebDriver's two protocols."""

    def evaluate(self, expression):
        return json.loads(self.run(f"JSON.stringify(({expression}) ?? null)") or "null")

    def text(self, selector):
        """Wait until the page shows this part, and read it."""
        part = f"document.querySelector({json.dumps(selector)})"
        return eventually(lambda: self.evaluate(f"{part}?.checkVisibility() && {part}.innerText"))

    def click(self, selector):
        """A hand takes longer to aim than taps.js allows for a double tap."""
        self.perform("none", [{"type": "pause", "duration": 600}])
        place = eventually(lambda: self.evaluate(AIM % json.dumps(selector)))
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform("pointer", [{"type": "pointerMove", **place}, *press])

    def type(self, text):
        strokes = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.perform("key", strokes)

    def perform(self, source, actions):
        self.act([{"type": source, "id": source, "actions": actions}])

    def sign_in(self, user, site):
        self.goto(f"{site.url}/healthz")
        self.run(f"document.cookie = '{settings.SESSION_COOKIE_NAME}={session_key(user)}; path=/'")


class ClassicPage(Page):
    def __init__(self, client, capabilities):
        self.client, self.session = client, "/session"
        started = self.ask("", capabilities={"alwaysMatch": capabilities})
        self.session += f"/{started['sessionId']}"

    def ask(self, command, **body):
        reply = self.client.post(self.session + command, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def goto(self, address):
        self.ask("/url", url=address)

    def run(self, script):
        return self.ask("/execute/sync", script=f"return {script}", args=[])

    def act(self, actions):
        self.ask("/actions", actions=actions)


class BidiPage(Page):
    def __init__(self, socket):
        self.socket, self.numbers = socket, count()
        self.ask("session.new", capabilities={})
        self.context = self.ask("browsingContext.getTree")["contexts"][0]["context"]

    def ask(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(PATIENCE))).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, address):
        self.ask("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def run(self, script):
        target = {"context": self.context}
        reply = self.ask("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def act(self, actions):
        self.ask("input.performActions", context=self.context, actions=actions)

    def set_viewport_size(self, size):
        self.ask("browsingContext.setViewport", context=self.context, viewport=size)


@contextmanager
def chromium(home):
    flags = [*FLAGS, "--headless", "--no-proxy-server", f"--user-data-dir={home}"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []  # or it will not run as root
    with _driven(program("chromedriver"), {"goog:chromeOptions": {"args": flags}}, home) as page:
        yield page


@contextmanager
def webkit(home):
    """It cannot run without a display."""
    driver = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            with _driven(driver, {}, home, DISPLAY=f":{xvfb.stdout.readline().strip()}") as page:
                yield page
        finally:
            xvfb.terminate()


@contextmanager
def _driven(driver, capabilities, home, **env):
    port = free_port()
    env |= {"HOME": home, "PATH": os.environ["PATH"]} | fonts.environment()
    with (
        Service([driver, f"--port={port}"], port, env=env, **QUIET),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False) as web,
    ):
        page = ClassicPage(web, capabilities)
        try:
            yield page
        finally:
            web.delete(page.session)


@contextmanager
def firefox(home):
    port = free_port()
    command = [program("firefox-esr"), "--headless", "--profile", home]
    command += ["--remote-debugging-port", port]
    # Nothing but the site is on loopback, and every other request goes to a port that is shut.
    prefs = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1"}
    prefs |= dict.fromkeys(("http_port", "ssl_port"), free_port()) | {"failover_direct": False}
    lines = (f'user_pref("network.proxy.{k}", {json.dumps(v)});\n' for k, v in prefs.items())
    (home / "user.js").write_text("".join(lines))
    with (
        Service(command, port, env={"HOME": home} | fonts.environment(), **QUIET),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=PATIENCE) as socket,
    ):
        yield BidiPage(socket)
