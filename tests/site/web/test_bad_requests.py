import pytest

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
