import pytest

from tests.site.server.test_limits import POST, raw
from tests.support.site import Visitor, attribute
from tests.support.tables import begin


@pytest.mark.parametrize("onward", ["//[", "http://[::1", "//a]"])
def test_a_next_page_that_is_no_address_is_ignored(client, db, onward):
    for page in ("/accounts/login/", "/accounts/signup/"):
        assert client.get(page, {"next": onward}).status_code == 200


def test_a_form_in_another_encoding_is_refused_with_the_reason(client, db):
    kind = "application/x-www-form-urlencoded; charset=iso-8859-1"
    client.handler.enforce_csrf_checks, client.cookies["csrftoken"] = True, "t" * 32

    reply = client.post("/accounts/login/", "login=Ann", content_type=kind)

    assert (reply.status_code, "UTF-8" in reply.text) == (400, True)


def test_a_nul_in_the_session_cookie_is_no_sign_in(site, ann, ben):
    game, visitor = begin(ann, ben, listed=True), Visitor(site, r'"aaaaaaaa\000"')

    assert visitor.get("/").status_code == 200
    with visitor.watch(game) as socket:
        assert attribute(socket.recv(), "seat") is None


def status_for(site, header, part=b'name="login"'):
    body = b"--b\r\nContent-Disposition: form-data; %s\r\n\r\nAnn\r\n--b--\r\n" % part
    signed = "".join(f"{name}: {value}\r\n" for name, value in site.visitor().headers.items())
    head = b"%s%s\r\nContent-Length: %d\r\n\r\n" % (signed.encode(), header, len(body))
    with raw(site) as connection:
        connection.sendall(POST + head + body)
        return connection.recv(12).removeprefix(b"HTTP/1.1 ").decode()


@pytest.mark.parametrize(
    ("header", "status"),
    [
        (b"Content-Type: text/plain; a*=bad''%ff", "400"),
        (b"Content-Type: text/plain; a*=idna''%ff", "400"),
        (b"Content-Type: text/plain; a*=x; a*0=y", "400"),
        (b"Content-Type: text/plain; a*", "200"),
        (b"Content-Type: multipart/form-data; boundary=b; charset=hex", "400"),
        (b"Daphne-Root-Path: /x\xff", "200"),
    ],
)
def test_an_odd_header_is_refused_or_ignored(site, header, status):
    assert status_for(site, header) == status


@pytest.mark.parametrize(
    ("part", "status"),
    [(b'name="login"', "200"), (b"name*=bad''%ff", "200"), (b"name*=x; name*0=y", "400")],
)
def test_an_odd_part_of_a_form_is_refused_or_ignored(site, part, status):
    multipart = b"Content-Type: multipart/form-data; boundary=b"
    assert status_for(site, multipart, part) == status
