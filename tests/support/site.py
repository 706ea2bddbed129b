"""A real `zouave serve`, and ways to talk to it."""

import os
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.db import connection
from django.test import Client
from websockets.sync.client import connect

from games.chance import dice

TIMEOUT = 30  # seconds; only a failing test waits this long
CHECKOUT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
ZOUAVE = [sys.executable, "-m", "zouave_site"]
TEST_SERVER = [sys.executable, "-m", "tests.support.serve", "serve"]
REAL_SERVER = [BIN / "zouave", "serve"]  # it takes no tweaks, and hashes passwords at full cost


def free_port():
    """Below those that outgoing connections take, so that it is still free after a restart, and
    above 10080, the last that browsers refuse. A server takes seconds to claim its port, so each
    worker draws from a share of its own."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
    while True:
        port = random.choice(range(11_000 + worker, 32_000, workers))
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def site_environment(**extra):
    """For a process that runs on the real settings, over the tests' data. One that is given a
    ZOUAVE_DATA_DIR is a site of its own, on SQLite unless it is told otherwise."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("DJANGO_")}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process would compile the site again
    if "ZOUAVE_DATA_DIR" in extra:
        inherited |= {"DATABASE_URL": "", "REDIS_URL": ""}
    else:
        inherited["DATABASE_URL"] = _tests_database_url()
    return inherited | {name: str(value) for name, value in extra.items()}


def _tests_database_url():
    name = connection.settings_dict["NAME"]  # pytest-django names one for each worker
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


def zouave(*arguments, **environment):
    return subprocess.run(
        [*ZOUAVE, *map(str, arguments)],
        env=site_environment(**environment),
        cwd="/",
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
    )


def eventually(probe, timeout=TIMEOUT, every=0.03):
    """Wait until something that another process is doing has come about. The longer that takes,
    the less often it asks."""
    began = time.monotonic()
    while not (found := probe()):
        waited = time.monotonic() - began
        assert waited < timeout, "It never came about."
        time.sleep(max(every, min(waited / 4, 0.5)))
    return found


def session_key(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key


def attribute(html, name):
    found = re.search(rf'<div id="table"[^>]* data-{name}="([^"]*)"', html)
    return found and found[1]


def names_of(tweaks):
    return [f"{tweak.__module__}.{tweak.__name__}" for tweak in tweaks]


class Site:
    """A server of a test's own. The test's dice seed it, afresh for each start."""

    def __init__(self, command=TEST_SERVER, *, tweaks=(), seed=None, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "--port", str(self.port)]
        self.environment = site_environment(TWEAKS=" ".join(names_of(tweaks)), **environment)
        self.seeds = random.Random(seed or dice.random())
        self.output = tempfile.NamedTemporaryFile("a")  # noqa: SIM115

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        print(self.log)  # pytest shows it if the test failed
        self.output.close()

    @property
    def log(self):
        return Path(self.output.name).read_text()

    def start(self, stdin=subprocess.DEVNULL):
        self.logged_before = len(self.log)
        seeded = self.environment | {"SEED": str(self.seeds.random())}
        self.process = subprocess.Popen(
            self.command, env=seeded, stdin=stdin, stdout=self.output, stderr=self.output, cwd="/"
        )
        eventually(self._listens, timeout=600)  # a first start migrates, which a busy machine slows

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(TIMEOUT)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _listens(self):
        assert self.process.poll() is None, self.log
        if {"serve", "demo"} & set(self.command):  # whatever else has the port must not pass for it
            return "Zouave is at" in self.log[self.logged_before :]
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def visitor(self, user=None, **headers):
        visitor = Visitor(self, session_key(user) if user else None)
        visitor.headers |= headers
        return visitor


class Visitor:
    """One browser's worth of cookies."""

    def __init__(self, site, key):
        self.site = site
        token = "t" * 32
        self.cookies = {settings.CSRF_COOKIE_NAME: token}
        if key:
            self.cookies[settings.SESSION_COOKIE_NAME] = key
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        self.headers = {"Cookie": cookie, "X-CSRFToken": token}

    def get(self, path):
        return self._request("GET", path)

    def post(self, path, **data):
        return self._request("POST", path, data=data)

    def act(self, game, version, **action):
        """As htmx sends it: the reply is the table, with a header if the action was refused."""
        data = {"version": version, **action}
        return self._request("POST", f"/games/{game.pk}/act/", {"HX-Request": "true"}, data=data)

    def socket(self, path, origin=None):
        return connect(
            f"ws://127.0.0.1:{self.site.port}{path}",
            origin=origin or self.site.url,
            additional_headers=self.headers,
            proxy=None,
            open_timeout=TIMEOUT,
        )

    def watch(self, game):
        return self.socket(f"/ws/games/{game.pk}/")

    def _request(self, method, path, headers=None, **options):
        headers = self.headers | (headers or {})
        # There is no certificate to verify over plain http, and loading them is slow.
        options |= {"timeout": TIMEOUT, "trust_env": False, "verify": False}
        return httpx.request(method, self.site.url + path, headers=headers, **options)
