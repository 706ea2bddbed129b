"""What one tab does to a browser's sign-in breaks no other."""

from copy import deepcopy

import pytest
from django.test import Client
from pytest_django.asserts import assertContains

from games.models import Run
from tests.support.tables import PASSWORD, begin

from .test_repeats import send, token_on

pytestmark = pytest.mark.usefixtures("time")

GUS = {"username": "Gus", "password1": PASSWORD}
HTMX = {"HX-Request": "true"}


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def table(client, guest):
    """The address of a guest's table, in whose browser `client` is."""
    client.force_login(guest)
    return begin(guest, bot_count=1).get_absolute_url()


def copy_of(client):
    other = Client(enforce_csrf_checks=True)
    other.cookies = deepcopy(client.cookies)
    return other


def test_play_in_two_tabs_leads_to_one_run(client):
    tabs = [token_on(client.get("/today/")) for _ in range(2)]

    replies = [client.post("/today/", token) for token in tabs]

    assert [reply.get("Location") for reply in replies] == [
        Run.objects.get().game.get_absolute_url()
    ] * 2


def test_a_table_plays_on_after_its_guest_signs_up(client, table):
    lift = token_on(client.get(table)) | {"do": "lift", "version": 0}

    send(client, "/accounts/signup/", **GUS)

    assertContains(client.post(f"{table}act/", lift, headers=HTMX), 'data-version="1"')


def test_a_request_with_the_guests_cookie_waits_and_opens_nothing(time, client, table):
    late = copy_of(client)

    send(client, "/accounts/signup/", **GUS)

    page, part = late.get(table), late.get(f"{table}about/", headers=HTMX)
    account = late.get("/accounts/")
    assert (page.status_code, page["Refresh"], part.status_code) == (202, f"1; url={table}", 204)
    assert account.url.startswith("/accounts/login/")
    assert not any("sessionid" in reply.cookies for reply in (page, part, account))
    time.traveller.shift(16)
    assert "Is it yours? Sign in" in late.get(table).text


def test_signing_in_to_an_account_changes_the_token(client, table, ann):
    before = token_on(client.get(table))

    send(client, "/accounts/login/", login="Ann", password=PASSWORD)

    assert client.post("/accounts/portrait/", before | {"portrait": "nurse"}).status_code == 403


def test_signing_out_deletes_the_cookie_and_spoils_a_guests_sign_up_form(client, table):
    form = GUS | token_on(client.get("/accounts/signup/"))
    client.post("/accounts/signup/", form)

    send(client, "/accounts/logout/")

    assert client.cookies["sessionid"].value == ""
    assertContains(client.post("/accounts/signup/", form), "had expired", status_code=403)
