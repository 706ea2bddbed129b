"""A form that is sent twice gets the first one's answer."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.core.cache import caches
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.models import Letter
from tests.support.players import Player
from tests.support.receivers import give_address
from tests.support.site import Site
from tests.support.tables import PASSWORD, open_table, read
from zouave_site.accounts import reset_links
from zouave_site.accounts.models import User

pytestmark = pytest.mark.django_db

BEN = {"username": "Ben", "password1": PASSWORD}
NEW_PASSWORD = {"password1": "gold-and-cream", "password2": "gold-and-cream"}


def token_on(page):
    return {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page.text)[1]}


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True)


@pytest.fixture(params=["the first reply is lost", "its cookies arrive"])
def twice(request, client):
    """Send a page's form twice, and give the page at which the second ends."""

    def send(path, fields, *, page=None, between=lambda: None):
        fields = fields | token_on(client.get(page or path))
        cookies = deepcopy(client.cookies)
        assert client.post(path, fields).status_code == 302
        if request.param == "the first reply is lost":
            client.cookies = cookies
        between()
        return client.post(path, fields, follow=True)

    return send


def send(client, path, page=None, **fields):
    return client.post(path, fields | token_on(client.get(page or path)), follow=True)


def forget():
    caches["brief"].clear()


@pytest.mark.parametrize("signup", ["open", "invite"])
@pytest.mark.parametrize("between", [lambda: None, forget], ids=["at once", "after a restart"])
def test_a_friend_who_signs_up_twice_ends_at_their_table(twice, settings, ann, signup, between):
    settings.SIGNUP = signup
    game = open_table(ann)
    table = game.get_absolute_url()

    page = twice("/accounts/signup/", BEN | {"next": f"{table}join/"}, page=table, between=between)

    assert (page.request["PATH_INFO"], page.wsgi_request.user.username) == (table, "Ben")
    assert {seat.name for seat in read(game).seats} == {"Ann", "Ben"}


def test_a_new_name_is_still_taken_for_anyone_without_its_password(client):
    send(Client(), "/accounts/signup/", **BEN)

    page = send(client, "/accounts/signup/", username="Ben", password1="another-password")

    assertContains(page, "That name is taken")
    assert not page.wsgi_request.user.is_authenticated


def test_the_sign_up_form_is_no_way_round_the_limit_on_guessing(client):
    send(Client(), "/accounts/signup/", **BEN)
    for _ in range(5):
        send(client, "/accounts/signup/", username="Ben", password1="a-long-guess")

    assertContains(send(client, "/accounts/signup/", **BEN), "That name is taken")


def test_wanting_an_old_hands_name_does_not_lock_them_out(client, time):
    send(Client(), "/accounts/signup/", **BEN)
    time.passes(days=1)
    for _ in range(5):
        send(client, "/accounts/signup/", username="Ben", password1="another-password")

    assertRedirects(send(client, "/accounts/login/", login="Ben", password=PASSWORD), "/")


@pytest.mark.parametrize("between", [lambda: None, forget], ids=["at once", "after a restart"])
def test_signing_in_twice(twice, ann, between):
    fields = {"login": "Ann", "password": PASSWORD, "next": "/accounts/"}

    assertRedirects(twice("/accounts/login/", fields, between=between), "/accounts/")


def test_a_code_is_mailed_once_and_signs_in_though_both_forms_are_sent_twice(twice, settings, ann):
    settings.SENDS_MAIL = True
    give_address(ann)

    twice("/accounts/login/code/", {"email": ann.email})
    code = re.search(r"code is (\S+)", Letter.objects.get().text)[1]
    page = twice("/accounts/login/code/confirm/", {"code": code, "next": "/accounts/"})

    assertRedirects(page, "/accounts/")


def test_choosing_a_password_twice(twice, client, ann):
    page = twice(client.get(reset_links.make(ann)).url, NEW_PASSWORD)

    assert page.wsgi_request.user == ann
    assertNotContains(page, "cannot be used")


def test_confirming_an_address_twice(twice, client, ann):
    give_address(ann, verified=False)
    client.force_login(ann)
    key = ann.emailaddress_set.get().send_confirmation(client.get("/").wsgi_request).key

    assertContains(twice(f"/accounts/confirm-email/{key}/", {}), "You have confirmed")


@pytest.mark.parametrize(
    ("path", "fields", "answer", "stays_signed_in"),
    [
        ("password/change", NEW_PASSWORD | {"oldpassword": PASSWORD}, "successfully changed", True),
        ("name", {"username": "Anna"}, "sign in by that name", True),
        ("holiday", {"days": 3}, "You are on holiday until", True),
        ("logout", {}, "You are signed out", False),
        ("delete", {"password": PASSWORD}, "Your account is deleted", False),
    ],
)
def test_a_players_own_forms_twice(twice, client, ann, path, fields, answer, stays_signed_in):
    client.force_login(ann)

    page = twice(f"/accounts/{path}/", fields)

    assertContains(page, answer, count=1)
    assert page.redirect_chain
    assert page.wsgi_request.user.is_authenticated == stays_signed_in


def test_going_back_to_an_earlier_choice_is_no_repeat(client, ann):
    client.force_login(ann)
    token = token_on(client.get("/accounts/portrait/"))

    for portrait in ("sailor", "nurse", "sailor"):
        client.post("/accounts/portrait/", token | {"portrait": portrait})

    assert User.objects.get().portrait == "sailor"


def test_another_browser_is_not_given_the_answer(client, ann):
    fields = {"login": "Ann", "password": PASSWORD} | token_on(client.get("/accounts/login/"))
    client.post("/accounts/login/", fields)
    other = Client(enforce_csrf_checks=True)
    other.get("/accounts/login/")

    assertContains(other.post("/accounts/login/", fields), "had expired", status_code=403)


def test_going_back_after_signing_out_does_not_sign_in_again(client, ann):
    fields = {"login": "Ann", "password": PASSWORD} | token_on(client.get("/accounts/login/"))
    client.post("/accounts/login/", fields)
    send(client, "/accounts/logout/")

    assertContains(client.post("/accounts/login/", fields), "had expired", status_code=403)


@pytest.mark.own_site
def test_sign_ups_that_cross_on_two_servers_both_end_at_the_table(shared):
    with Site(**shared) as one, Site(**shared) as other:
        table = Player(one.url).signed_up("Ann").open_table()
        taps = [Player(one.url), Player(other.url)]
        fields = BEN | {"next": f"{table}join/"} | token_on(taps[0].get(table))
        taps[1].http.cookies.update(taps[0].http.cookies)

        with ThreadPoolExecutor() as pool:
            replies = list(pool.map(lambda tap: tap.post("/accounts/signup/", **fields), taps))

        assert [reply.headers.get("Location") for reply in replies] == [table, table]
        assert taps[0].http.cookies["sessionid"] == taps[1].http.cookies["sessionid"]


def test_signing_up_again_with_another_address_says_that_it_was_not_saved(db):
    form = {"username": "Dee", "password1": PASSWORD}
    Client().post("/accounts/signup/", form | {"email": "dee@exmaple.org"})

    again = Client().post("/accounts/signup/", form | {"email": "dee@example.org"}, follow=True)

    assert "that email address was not saved" in again.text
