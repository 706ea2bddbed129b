"""The processor time of a page, by Django's test client in its site's own process. That leaves out
the server and the network, whose cost is the same for every page, and so would flatter a ratio."""

import logging
import re
import time
from functools import cache
from http.cookies import SimpleCookie
from typing import NamedTuple

from django.core.cache import caches
from django.db import connection
from django.test import Client

from zouave_site.server import static_files

from .site import HOST, Site


class Page(NamedTuple):
    session_key: str
    path: str
    showing: str = ""  # a pattern, in its text or in the address that it leads to


class Visit(NamedTuple):
    seconds: float
    status: int
    view_name: str
    leads_to: str
    size: int
    steps: int  # thousands of SQLite's own, which no noise can change


async def side_by_side(sides: list[tuple[Site, Page]], samples: int) -> list[Visit]:
    """Each page's quickest visit, since noise only ever adds time. They take turns."""
    taken = [[await site.call(visit, page) for site, page in sides] for _ in range(samples)]
    if len({(each.status, each.view_name) for turn in taken for each in turn}) > 1:
        raise ValueError(f"{sides[0][1].path} was not always the same page: {taken}")
    return [min(side) for side in zip(*taken, strict=True)]


def visit(page: Page) -> Visit:
    client, steps = _client(), []
    client.cookies = SimpleCookie({"sessionid": page.session_key})
    caches["default"].clear()  # of the hourly limits
    connection.connection.set_progress_handler(lambda: steps.append(None), 1000)
    began = time.process_time()
    response = client.get(page.path)
    body = response.getvalue()
    seconds = time.process_time() - began
    status, leads_to = response.status_code, response.get("Location", "")
    if not re.search(page.showing, leads_to or body.decode()):
        raise ValueError(f"{page.path} answered {status}, without {page.showing!r}")
    return Visit(
        seconds, status, response.resolver_match.view_name, leads_to, len(body), len(steps)
    )


@cache
def _client() -> Client:
    static_files.collect()
    logging.disable(logging.ERROR)  # a closed address is logged, and the client raises any crash
    return Client(headers={"Host": HOST, "Accept-Language": "en-GB"})
