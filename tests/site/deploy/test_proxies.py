"""The proxy files in deploy/, changed only in their ports and paths, before a real server."""

import os
import re
import signal
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from ipaddress import ip_network
from socket import create_connection

import pytest

from tests.site.server.test_limits import handshake
from tests.support.players import Player, pushed, two_players, version
from tests.support.services import Service, make_certificate, program
from tests.support.site import CHECKOUT, TIMEOUT, Site, free_port
from zouave_site.server.proxy import apply_forwarding

pytestmark = pytest.mark.own_site

DEPLOY = CHECKOUT / "deploy"


def adapted(name, changes):
    text = (DEPLOY / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def caddy(folder, port, upstreams):
    tls = f"bind 127.0.0.1\ntls {folder}/fullchain.pem {folder}/privkey.pem"
    changes = {
        "\tlog {": "admin off\nauto_https off\nlog {",
        "cards.example.org {": f"https://localhost:{port} {{\n{tls}",
        "127.0.0.1:8000": " ".join(upstreams),
    }
    (folder / "Caddyfile").write_text(adapted("Caddyfile", changes))
    return [program("caddy"), "run", "--config", folder / "Caddyfile"]


def nginx(folder, port, upstreams):
    changes = {
        "/etc/letsencrypt/live/cards.example.org": str(folder),
        "/var/log/nginx/error.log": "stderr",
        "cards.example.org": "localhost",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen [::]": "# listen [::]",
        "127.0.0.1:8000": " max_fails=0; server ".join(upstreams),
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log {folder}/log;\n"
        + "".join(f"{kind}_temp_path {folder}/{kind};\n" for kind in kinds)
        + f"{adapted('nginx.conf', changes)} }}"
    )
    return [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]


def nginx_by_the_guide(folder, port, upstreams):
    """With one core, Debian's limits, and then the guide's commands that raise them."""
    command, main = nginx(folder, port, upstreams), folder / "nginx.conf"
    debians = f"include {folder}/modules-enabled/*.conf; events {{\nworker_connections 768;\n}}"
    main.write_text(
        main.read_text().replace("master_process off;", "").replace("events {}", debians)
    )
    (folder / "modules-enabled").mkdir()
    guide = (CHECKOUT / "docs" / "hosting.md").read_text()
    for line in re.findall(r"^(?:sed|echo) .*worker_.*", guide, re.MULTILINE):
        ours = line.replace("/etc/nginx", str(folder)).replace("32768", "2048")  # as any user may
        subprocess.run(["sh", "-c", ours], check=True)
    return ["sh", "-c", 'ulimit -Sn 1024 && exec "$@"', "sh", *command]


class Front:
    def __init__(self, configure, folder):
        self.configure, self.folder, self.port = configure, folder, free_port()
        self.url = f"https://localhost:{self.port}"
        self.tls = ssl.create_default_context(cafile=make_certificate(folder)[0])
        # In 1.3 a ticket follows the handshake. The websockets client would read it on one thread
        # as it writes on another, which Python's TLS sockets do not allow.
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2

    @contextmanager
    def before(self, *sites):
        upstreams = [f"127.0.0.1:{site.port}" for site in sites]
        command = self.configure(self.folder, self.port, upstreams)
        env = {"HOME": self.folder, "PATH": os.environ["PATH"]}
        with (self.folder / "log").open("a") as log:
            proxy = Service(command, self.port, env=env, stderr=log)
            if self.configure is caddy:
                proxy.stop_signal = signal.SIGKILL  # it would wait for its sockets
            with proxy:
                yield

    def player(self, source="127.0.0.1"):
        return Player(self.url, self.tls, source)


@pytest.fixture(params=[caddy, nginx])
def front(request, tmp_path):
    return Front(request.param, tmp_path)


def test_people_sign_up_move_and_are_pushed_to_over_tls(front, ready):
    with Site(ZOUAVE_URL=front.url, **ready) as site, front.before(site):
        table, first, second = two_players(front.url, tls=front.tls)
        with second.watch(table) as socket:
            pushed(socket, 0)
            assert version(first.act(table, 0, do="lift").text) == 1
            pushed(socket, 1)

        assert first.get("/").headers["Strict-Transport-Security"] == "max-age=31536000"
        assert all(cookie.secure for cookie in first.http.cookies.jar)
        assert first.post("/accounts/login/", login="x" * 70_000).status_code == 413
        assert site.visitor().get("/rules/").headers["Location"] == f"{front.url}/rules/"
        assert site.visitor().get("/healthz").status_code == 200
        assert "Traceback" not in site.log


def test_nginx_holds_more_sockets_than_debian_allows_it(ready, tmp_path):
    front = Front(nginx_by_the_guide, tmp_path)
    with Site(ZOUAVE_URL=front.url, **ready) as site, front.before(site), ExitStack() as sockets:
        table = front.player().signed_up("Ann").open_table()
        for source in ("127.0.0.2", "127.0.0.3") * 275:  # one address may have only 500
            plain = create_connection(("127.0.0.1", front.port), TIMEOUT, (source, 0))
            socket = sockets.enter_context(
                front.tls.wrap_socket(plain, server_hostname="localhost")
            )
            socket.sendall(handshake(f"/ws{table}", front.url))
            assert socket.recv(12) == b"HTTP/1.1 101"


def guesses_allowed(player):
    """Wrong passwords, for a new name and with a new claim of an address each time."""
    for number in range(15):
        claim = {"X-Forwarded-For": f"127.0.1.{number}", "X-Real-IP": f"127.0.1.{number}"}
        reply = player.post("/accounts/login/", claim, login=f"Ann{number}", password="a guess")
        if "do not match" not in reply.text:
            break
    return number


def test_rate_limits_count_real_clients_whatever_they_claim(front, ready):
    with Site(ZOUAVE_URL=front.url, **ready) as site, front.before(site):
        assert guesses_allowed(front.player("127.0.0.2")) == 10
        another = front.player("127.0.0.3").post("/accounts/login/", login="Ben", password="guess")
        assert "do not match" in another.text


def test_without_a_proxy_no_claim_is_believed(own_site):
    assert guesses_allowed(Player(own_site.url)) == 10


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.1", b"192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", b"192.0.2.66, 192.0.2.7, 10.0.0.2", "192.0.2.7"),
        ("10.0.0.1", b"192.0.2.66, unknown", "10.0.0.1"),
        ("192.0.2.9", b"192.0.2.7", "192.0.2.9"),
    ],
)
def test_the_client_is_the_last_address_that_is_not_a_proxy(settings, peer, forwarded, client):
    settings.PROXIES = [ip_network("10.0.0.0/24")]
    scope = {"type": "http", "client": (peer, 1), "headers": [(b"x-forwarded-for", forwarded)]}
    apply_forwarding(scope)
    assert scope["client"][0] == client


def test_the_proxy_logs_no_reset_link(front):
    with front.before(Site()):  # which is not running
        assert front.player().get("/accounts/password/reset/key/1-secret/").status_code == 502
    assert "secret" not in (front.folder / "log").read_text()


def test_one_of_two_servers_restarting_is_no_outage(front, shared):
    settings = shared | {"ZOUAVE_URL": front.url}
    with Site(**settings) as one, Site(**settings) as other, front.before(one, other):
        table, first, _ = two_players(front.url, tls=front.tls)

        def restart():
            one.stop()
            one.start()

        with ThreadPoolExecutor() as threads:
            restarting, statuses = threads.submit(restart), set()
            while not restarting.done():
                statuses |= {first.get(table).status_code, first.post(f"{table}join/").status_code}
            restarting.result()
        assert statuses == {200, 302}
