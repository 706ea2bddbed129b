import io
import re
import shutil
import signal
import socket
import sqlite3
import struct
import subprocess
import sys
from contextlib import closing
from itertools import islice

import pytest
import segno

from tests.support.players import Player, pushed, two_players
from tests.support.services import Service, program
from tests.support.site import (
    CHECKOUT,
    TIMEOUT,
    ZOUAVE,
    Site,
    eventually,
    free_port,
    site_environment,
    zouave,
)
from tests.support.tables import PASSWORD
from zouave_site.management.commands import serve


def test_health_follows_the_clock(time, client):
    assert client.get("/healthz").text == "ok\n"
    time.traveller.shift(16)
    reply = client.get("/healthz")
    assert (reply.status_code, reply.text) == (503, "The clock has stopped.\n")


@pytest.mark.own_site
def test_static_files_are_compressed_and_cached_for_good(own_site):
    visitor = own_site.visitor()
    reply = visitor.get(re.search(r"/static/css/site\.\w+\.css", visitor.get("/").text)[0])
    assert reply.headers["Content-Encoding"] in ("br", "gzip", "zstd")
    assert "immutable" in reply.headers["Cache-Control"]


@pytest.mark.own_site
def test_the_first_player_of_a_closed_site_is_added_by_the_host(ready, data):
    with Site(ZOUAVE_SIGNUP="invite", **data) as site:
        ann = Player(site.url)
        assert "By invitation only" in ann.get("/accounts/signup/").text

        link = zouave("add-player", "Ann", **data).stdout.strip()
        form = ann.get(link.removeprefix(site.url), follow_redirects=True).url.path
        ann.post(form, password1=PASSWORD, password2=PASSWORD)
        table = ann.open_table()

        ben = Player(site.url)
        ben.look(table)
        ben.signed_up("Ben")
        assert "That name is taken" in zouave("add-player", "BEN", **data).stderr


@pytest.mark.own_site
def test_the_log_has_errors_in_full_and_no_secret(own_site, data):
    ann = Player(own_site.url).signed_up("Ann")
    link = zouave("reset-link", "Ann", **data).stdout.strip()
    with closing(sqlite3.connect(data["ZOUAVE_DATA_DIR"] / "zouave.sqlite3")) as database:
        database.execute("ALTER TABLE accounts_user RENAME TO mislaid")

    assert Player(own_site.url).get(link.removeprefix(own_site.url)).is_server_error
    assert ann.post("/accounts/login/", login="Ann", password=PASSWORD).is_server_error
    assert Player(own_site.url).get("/", headers={"Host": "cards.example.org"}).status_code == 400

    log = own_site.log
    assert "/accounts/password/reset/key/" in log
    assert "Traceback" in log
    assert "no such table: accounts_user" in log
    assert "'cards.example.org': if that is this site, set ZOUAVE_URL" in log
    for secret in (link.split("-")[-1].strip("/"), PASSWORD, *ann.http.cookies.values()):
        assert secret not in log


@pytest.mark.own_site
def test_a_request_that_is_under_way_outlasts_sigterm(own_site):
    def refuses_connections():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", own_site.port)) != 0

    with socket.create_connection(("127.0.0.1", own_site.port), TIMEOUT) as connection:
        answers = connection.makefile("rb")
        connection.sendall(
            b"GET /rules/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            b"Content-Length: 1\r\nExpect: 100-continue\r\n\r\n"
        )
        assert answers.readline() + answers.readline() == b"HTTP/1.1 100 Continue\r\n\r\n"
        own_site.process.terminate()
        eventually(refuses_connections)
        connection.sendall(b"x")
        assert answers.readline() == b"HTTP/1.1 200 OK\r\n"
        assert b"connection: close\r\n" in answers.read().lower()
    assert own_site.process.wait(TIMEOUT) == 0


@pytest.mark.own_site
def test_a_request_that_has_stalled_does_not_spoil_a_stop(own_site):
    with socket.create_connection(("127.0.0.1", own_site.port), TIMEOUT) as connection:
        connection.sendall(
            b"POST / HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            b"Content-Length: 1\r\nExpect: 100-continue\r\n\r\n"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 100")
        own_site.process.send_signal(signal.SIGINT)
        assert own_site.process.wait(TIMEOUT) == 0
    assert "ERROR" not in own_site.log


@pytest.mark.own_site
def test_clients_that_hung_up_before_they_were_heard_are_no_error(own_site):
    own_site.process.send_signal(signal.SIGSTOP)
    for _ in range(20):
        with socket.create_connection(("127.0.0.1", own_site.port), TIMEOUT) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            connection.sendall(b"GET /rules/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
    own_site.process.send_signal(signal.SIGCONT)

    assert own_site.visitor().get("/rules/").status_code == 200
    assert "ERROR" not in own_site.log


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
def test_every_ipv6_address_means_every_ipv4_one_too():
    with serve.listen("::", 0) as listener:
        assert not listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)


@pytest.mark.own_site
def test_lan_is_the_only_thing_that_opens_make_run_to_the_network():
    def command(*variables):
        make = [program("make"), "--dry-run", "run", *variables]
        return subprocess.run(make, cwd=CHECKOUT, capture_output=True, text=True).stdout

    assert "serve --host 0.0.0.0" in command("LAN=1")
    assert "--host" not in command() + command("LAN=0")


@pytest.mark.own_site
def test_on_another_address_it_prints_that_and_plays_there_over_plain_http(ready, tmp_path):
    port, output = free_port(), tmp_path / "output"
    url, command = f"http://127.0.0.2:{port}", [*ZOUAVE, "serve", "--host", "127.0.0.2"]

    class Server(Service):
        def answers(self):
            return output.read_text() == f"Zouave is at {url}/\n"

    with (
        output.open("w") as stdout,
        Server([*command, "--port", port], port, env=site_environment(**ready), stdout=stdout),
    ):
        table, first, second = two_players(url)
        with second.watch(table) as connection:
            first.act(table, 0, do="lift")
            pushed(connection, 1)


@pytest.mark.own_site
def test_on_a_network_with_no_way_out_it_prints_its_address_there_as_a_qr_code(ready):
    """In a network namespace of its own, which has one address and no route."""
    alone = "ip link set lo up && ip address add 192.168.7.2/24 dev lo"
    if (
        not shutil.which("unshare")
        or subprocess.run(["unshare", "-rn", "sh", "-c", alone]).returncode
    ):
        pytest.skip("This needs unshare and ip, and leave to make a network namespace.")
    command = [
        "unshare",
        "-rn",
        "sh",
        "-c",
        f'{alone} && exec "$@"',
        "sh",
        *ZOUAVE,
        "serve",
        "--host",
        "0.0.0.0",
    ]
    segno.make("http://192.168.7.2:8000/", micro=False).terminal(
        code := io.StringIO(), compact=True
    )
    expected = code.getvalue().splitlines(keepends=True)

    with subprocess.Popen(
        command, env=site_environment(**ready), stdout=subprocess.PIPE, text=True
    ) as server:
        address, _, *picture = islice(server.stdout, 2 + len(expected))
        server.terminate()

    assert (address, picture) == ("Zouave is at http://192.168.7.2:8000/\n", expected)


@pytest.mark.own_site
def test_make_names_a_python_that_is_too_old_and_leaves_nothing_behind(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        (tmp_path / name).write_text((CHECKOUT / name).read_text())
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 2)")
    make = [program("make"), "run", f"PYTHON=env PYTHONPATH={tmp_path} {sys.executable}"]

    result = subprocess.run(make, cwd=tmp_path, capture_output=True, text=True)

    assert "needs Python 3.11 or later" in result.stderr
    assert not (tmp_path / ".venv").exists()
