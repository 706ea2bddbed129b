"""People who know a site only through its pages, so that it can be any site."""

import re
from urllib.parse import urlsplit

import httpx
from websockets.sync.client import connect

from games.rules.cards import read_cards
from games.rules.referee import TablePile, Tops, belongs

from .site import TIMEOUT, attribute
from .tables import PASSWORD

PACK = 28


class Player:
    def __init__(self, url, tls=None, source="127.0.0.1", cookie_prefix=""):
        self.cookie_prefix = cookie_prefix
        self.url, self.tls, self.source = url, tls, source
        # A connection for each request, so that none is left over from before a restart.
        limits = httpx.Limits(max_keepalive_connections=0)
        transport = httpx.HTTPTransport(verify=tls or False, local_address=source, limits=limits)
        self.http = httpx.Client(transport=transport, timeout=TIMEOUT, trust_env=False)

    def get(self, path, **options):
        return self.http.get(self.url + path, **options)

    def post(self, path, headers=None, **data):
        name = f"{self.cookie_prefix}csrftoken"
        if name not in self.http.cookies:
            self.get("/accounts/login/")
        csrf = {"Origin": self.url, "X-CSRFToken": self.http.cookies[name]}
        return self.http.post(self.url + path, data=data, headers=csrf | (headers or {}))

    def signed_up(self, name):
        assert self.post("/accounts/signup/", username=name, password1=PASSWORD).status_code == 302
        return self

    def signed_in(self, name):
        assert self.post("/accounts/login/", login=name, password=PASSWORD).status_code == 302
        return self

    def open_table(self, bots=0):
        reply = self.post("/games/new/", seats=2, bots=bots, pack=PACK, pace="3d", snap=0)
        if reply.status_code != 302:
            raise httpx.HTTPStatusError("No table.", request=reply.request, response=reply)
        return reply.headers["Location"]

    def look(self, table):
        return self.get(table).raise_for_status().text

    def act(self, table, version, **action):
        return self.post(f"{table}act/", {"HX-Request": "true"}, version=version, **action)

    def watch(self, table):
        url = urlsplit(self.url)
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return connect(
            f"{'wss' if self.tls else 'ws'}://{url.netloc}/ws{table}",
            origin=self.url,
            additional_headers={"Cookie": cookie},
            ssl=self.tls,
            source_address=(self.source, 0),
            proxy=None,
            open_timeout=TIMEOUT,
        )


def begin(one, other):
    """A game's address, and its players in playing order."""
    table = one.open_table()
    other.post(f"{table}join/")
    return (table, one, other) if attribute(one.look(table), "seat") == "0" else (table, other, one)


def two_players(url, **options):
    return begin(*(Player(url, **options).signed_up(name) for name in ("Ann", "Ben")))


def version(html):
    return int(attribute(html, "version"))


def pushed(socket, at_least):
    """Wait for a table of this version or later."""
    while version(frame := socket.recv(TIMEOUT)) < at_least:
        pass
    return frame


def right_action(html):
    """What the player whose turn it is should do, worked out from the cards on the page."""
    shown = re.findall(r'data-pile="([^"]+)" data-card="([^"]+)"', html)
    tops = {pile: read_cards(card)[0] for pile, card in shown}
    if "hand" not in tops:
        return {"do": "lift"}
    table = tuple(
        TablePile(tops[pile], count=0, full=f'name="on" value="{pile}"' not in html)
        for pile in sorted(tops)
        if pile.startswith("table:")
    )
    (table_card,) = read_cards(attribute(html, "table-card"))
    seen = Tops(PACK // 4, table_card, table, (tops.get("second:0"), tops.get("second:1")))
    return {"do": "place", "on": str(belongs(seen, int(attribute(html, "seat")), tops["hand"])[0])}
