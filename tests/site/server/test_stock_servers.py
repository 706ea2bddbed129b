"""The ways in which any Django developer would start the site."""

import re
import shutil
import sys
from contextlib import suppress

import httpx
import pytest

from tests.support.players import Player, pushed, two_players
from tests.support.site import BIN, CHECKOUT, Site, eventually

from .test_faults import reaches

pytestmark = pytest.mark.own_site


class Runserver(Site):
    def __init__(self, checkout, *options, **environment):
        super().__init__(**environment)
        self.command = [
            sys.executable,
            checkout / "manage.py",
            "runserver",
            *options,
            str(self.port),
        ]


@pytest.mark.parametrize(
    ("start", "folder"),
    [
        (lambda data: Site([BIN / "daphne", "zouave_site.asgi:application"], **data), "data"),
        (lambda data: Runserver(CHECKOUT, "--noreload", **data), "ready"),  # `make dev` starts anew
    ],
    ids=["daphne", "runserver"],
)
def test_a_stock_server_serves_pages_files_sockets_and_bots(start, folder, request):
    with start(request.getfixturevalue(folder)) as site:
        table, first, second = two_players(site.url)
        with second.watch(table) as socket:
            first.act(table, 0, do="lift")
            pushed(socket, 1)
        files = set(re.findall(r'"(/static/[^"#]+)', first.look(table)))
        assert {first.get(file).status_code for file in files} == {200}
        against_bot = first.open_table(bots=1)
        eventually(lambda: reaches(first, against_bot, 3))
        assert "Traceback" not in site.log


def test_make_dev_follows_edits_and_shows_debug_pages_on_data_of_its_own(data, tmp_path):
    checkout = tmp_path / "checkout"
    for folder in ("games", "static", "templates", "zouave_site"):
        shutil.copytree(CHECKOUT / folder, checkout / folder)
    shutil.copy(CHECKOUT / "manage.py", checkout)

    def edit(path, old, new):
        (checkout / path).write_text((checkout / path).read_text().replace(old, new))

    with Runserver(checkout, DJANGO_SETTINGS_MODULE="zouave_site.dev_settings", **data) as site:
        visitor = Player(site.url)
        assert "DEBUG = True" in visitor.get("/nowhere/").text
        assert "reload-listener.js" in visitor.look("/learn/")
        assert list(visitor.http.cookies) == ["dev-csrftoken"]

        edit("static/css/site.css", "body {", "body { /* edited */")
        edit("templates/table/seat.jinja", 'class="seat', 'class="edited seat')
        assert "edited" in visitor.look("/static/css/site.css")
        assert "edited seat" in visitor.look("/learn/")

        def follows_the_code():
            edit("games/learn/lessons.py", "Raise the table", "Edited lesson")
            with suppress(httpx.TransportError):
                return "Edited lesson" in visitor.look("/learn/")
            return False

        eventually(follows_the_code, every=3)
        assert "Traceback" not in site.log
    assert (checkout / ".dev-data" / "zouave.sqlite3").exists()
    assert not data["ZOUAVE_DATA_DIR"].exists()
