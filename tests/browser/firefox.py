"""The installed Firefox. Playwright drives only its own build, so this speaks WebDriver BiDi."""

import json
import subprocess
from contextlib import contextmanager
from itertools import count

from django.conf import settings
from websockets.sync.client import connect

from tests.support.services import Service, program
from tests.support.site import eventually, free_port, session_key


class Firefox:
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

    def sign_in(self, user):
        value = {"type": "string", "value": session_key(user)}
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": value, "domain": "127.0.0.1"}
        self.ask("storage.setCookie", cookie=cookie)

    def goto(self, address):
        self.ask("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def set_viewport_size(self, size):
        self.ask("browsingContext.setViewport", context=self.context, viewport=size)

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


@contextmanager
def launch(profile):
    port = free_port()
    command = [program("firefox-esr"), "--headless", "--profile", profile]
    command += ["--remote-debugging-port", port]
    # Nothing but the site is on loopback, and every other request goes to a port that is shut.
    prefs = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1"}
    prefs |= dict.fromkeys(("http_port", "ssl_port"), free_port()) | {"failover_direct": False}
    lines = (f'user_pref("network.proxy.{k}", {json.dumps(v)});\n' for k, v in prefs.items())
    (profile / "user.js").write_text("".join(lines))
    with (
        Service(command, port, env={"HOME": profile}, stderr=subprocess.DEVNULL),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=60) as socket,
    ):
        yield Firefox(socket)
