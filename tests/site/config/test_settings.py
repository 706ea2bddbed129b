"""What a host sets, and what they get by setting nothing."""

import json
import os
import socket
import stat

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.support.site import free_port, zouave
from zouave_site.config import environment
from zouave_site.config.address import read_address

pytestmark = pytest.mark.own_site


def evaluate(expression, **settings):
    code = f"from django.db import connection; import json; print(json.dumps({expression}))"
    result = zouave("shell", "-v0", "-c", f"from django.conf import settings; {code}", **settings)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def assert_one_sentence(result, cure):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert cure in line
    assert "hunter2" not in line


def test_debug_is_off_and_sqlite_syncs_in_full(data):
    pragma = "connection.cursor().execute('PRAGMA {}').fetchone()[0]".format
    asked = f"[settings.DEBUG, {pragma('journal_mode')}, {pragma('synchronous')}]"
    assert evaluate(asked, **data) == [False, "wal", 2]


def test_each_site_makes_its_own_key_and_keeps_it(tmp_path):
    keys = [evaluate("settings.SECRET_KEY", ZOUAVE_DATA_DIR=tmp_path / name) for name in "aab"]
    assert keys[0] == keys[1] != keys[2]
    assert len(keys[0]) >= 50


def test_a_new_site_is_private_and_strict(own_site, data):
    folder = data["ZOUAVE_DATA_DIR"]
    for path in (folder, folder / "secret-key", *folder.glob("zouave.sqlite3*")):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path

    with socket.socket() as probe:  # which a server on every address would answer
        probe.settimeout(1)
        assert probe.connect_ex(("127.0.0.2", own_site.port)) != 0

    policy = own_site.visitor().get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_with_an_https_address_the_deploy_check_is_clean(data):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert zouave(*check, ZOUAVE_URL="https://cards.example.org", **data).returncode == 0
    assert zouave(*check, **data).returncode == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ZOUAVE_URL", "cards.example.org"),
        ("ZOUAVE_SIGNUP", "closed"),
        ("ZOUAVE_PROXY", "nginx"),
        ("ZOUAVE_MAIL_FROM", "Zouave"),
        ("ZOUAVE_DATA_DIR", f"{os.devnull}/zouave"),
        ("EMAIL_URL", "ann:hunter2@127.0.0.1"),
        ("DATABASE_URL", "mysql://ann:hunter2@127.0.0.1/zouave"),
        ("DATABASE_URL", "postgres://ann:hunter2@127.0.0.1:{closed_port}/zouave"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{closed_port}"),
    ],
)
def test_a_wrong_setting_stops_the_start_and_is_named(data, name, value):
    wrong = data | {name: value.format(closed_port=free_port())}
    assert_one_sentence(zouave("serve", "--port", free_port(), **wrong), name)


def test_a_port_in_use_stops_the_start(data):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_one_sentence(zouave("serve", "--port", taken.getsockname()[1], **data), "--port")


@pytest.mark.parametrize(("file", "content"), [("zouave.sqlite3", "x" * 5000), ("secret-key", "")])
def test_a_damaged_file_stops_the_start(tmp_path, file, content):
    (tmp_path / file).write_text(content)
    assert_one_sentence(zouave("serve", "--port", free_port(), ZOUAVE_DATA_DIR=tmp_path), "backup")


@pytest.mark.parametrize(
    "text", ["ftp://example.org", "https://example.org/cards", "https://*", "https://a.org:x"]
)
def test_an_address_is_a_scheme_and_a_host(text):
    with pytest.raises(ImproperlyConfigured, match="ZOUAVE_URL"):
        read_address(text)


@pytest.mark.parametrize(
    ("url", "port", "tls"),
    [
        ("smtp://mail.example.org", 25, None),
        ("smtp://mail.example.org:587", 587, "TLS"),
        ("smtp+tls://mail.example.org", 587, "TLS"),
        ("smtp+tls://mail.example.org:2525", 2525, "TLS"),
        ("smtps://mail.example.org:587", 587, "TLS"),
        ("smtps://mail.example.org", 465, "SSL"),
        ("smtp+ssl://mail.example.org:2465", 2465, "SSL"),
    ],
)
def test_the_usual_mail_addresses_are_understood(monkeypatch, url, port, tls):
    monkeypatch.setenv("EMAIL_URL", url.replace("//", "//ann@example.org:12%2F3+4@"))
    mail = environment.mail()
    assert (mail["EMAIL_HOST"], mail["EMAIL_PORT"]) == ("mail.example.org", port)
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("ann@example.org", "12/3+4")
    assert (mail["EMAIL_USE_TLS"], mail["EMAIL_USE_SSL"]) == (tls == "TLS", tls == "SSL")


@pytest.mark.parametrize("url", ["smtp://", "smtp://a.org:x", "smtp://ann:12/34@a.org", "imap://a"])
def test_a_mail_address_that_cannot_work_is_refused(monkeypatch, url):
    monkeypatch.setenv("EMAIL_URL", url)
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL"):
        environment.mail()
