"""Signing in with a code that comes by mail."""

import re

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.moderation import sanctions
from tests.support.receivers import give_address, text_of


def ask(client, email, **more):
    return client.post("/accounts/login/code/", {"email": email, **more}, follow=True)


def enter(client, code):
    fields = {"code": code, "next": "/today/"}
    return client.post("/accounts/login/code/confirm/", fields, follow=True)


def test_a_confirmed_address_gets_a_code_that_signs_in_once(mail, wait, client, ann):
    assert "Mail me a sign-in code" in client.get("/accounts/login/").text
    ask(client, " ANN@example.org ", next="/today/")
    wait(seconds=1)
    code = re.search(r"code is (\S+)", text_of(mail.mails[0]))[1]

    reply = client.post("/accounts/login/code/confirm/", {"code": code.lower(), "next": "/today/"})

    assert reply["Location"] == "/today/"
    assert client.get("/accounts/").context["user"] == ann
    assert ann.has_usable_password()


def test_an_unconfirmed_unknown_or_suspended_address_gets_none_and_the_page_does_not_tell(
    smtp, wait, client, ann, ben, mona
):
    give_address(ann, verified=False)
    give_address(ben)
    sanctions.suspend(ben, mona, "Rude.")

    for name in ("ann", "ben", "nobody"):
        assert "a code is on its way" in ask(client, f"{name}@example.org").text
        wait(minutes=1)

    assert smtp.mails == []


@pytest.mark.parametrize("minutes", [10, 60])
def test_a_code_is_no_good_after_ten_minutes_and_says_so(mail, wait, client, minutes):
    ask(client, "ann@example.org")
    wait(seconds=1)
    wait(minutes=minutes)
    code = re.search(r"code is (\S+)", text_of(mail.mails[0]))[1]

    page = enter(client, code)

    assertRedirects(page, "/accounts/login/code/?next=/today/")
    assertContains(page, "That code has expired")
    assert client.get("/accounts/").status_code == 302


def test_a_site_without_mail_offers_no_code(db, client):
    assert "sign-in code" not in client.get("/accounts/login/").text
    assert "/about/#contact" in client.get("/accounts/login/code/").text


def test_a_code_that_could_not_be_mailed_in_its_ten_minutes_is_dropped(mail, wait, client, ann):
    mail.stop()
    ask(client, ann.email)
    client.post("/accounts/password/reset/", {"email": ann.email})
    wait(seconds=1)
    mail.start()

    wait(minutes=10)

    assert mail.subjects(ann) == ["Reset your password"]
    assert not ann.letters.exists()


def test_a_fourth_code_in_a_minute_says_how_long_to_wait(mail, wait, ann):
    pages = [ask(Client(), ann.email) for _ in range(4)]

    assertContains(pages[-1], "Too many codes have been asked for. Wait a minute")
    wait(minutes=1)
    assertContains(ask(Client(), ann.email), "a code is on its way")


def test_a_third_wrong_try_says_to_ask_for_a_new_code(mail, client, ann):
    ask(client, ann.email)

    pages = [enter(client, "WRONG") for _ in range(3)]

    assertRedirects(pages[-1], "/accounts/login/code/?next=/today/")
    assertContains(pages[-1], "third wrong try")
    assertNotContains(pages[-1], "has expired")


def test_a_code_for_a_change_of_address_says_that_it_has_expired(mail, wait, client_of, ann):
    client = client_of(ann)
    asked = client.post("/accounts/reauthenticate/code/", {"recipient": ann.email})
    wait(seconds=1)
    wait(minutes=10)
    code = re.search(r"code is (\S+)", text_of(mail.mails[0]))[1]

    assertContains(client.post(asked.url, {"code": code}, follow=True), "That code has expired")


def test_a_code_for_an_address_that_has_since_been_replaced_says_so(mail, wait, client, ann):
    ask(client, "ann@example.org")
    wait(seconds=1)
    code = re.search(r"code is (\S+)", text_of(mail.mails[0]))[1]
    ann.emailaddress_set.update(email="new@example.org")
    type(ann).objects.filter(pk=ann.pk).update(email="new@example.org")

    assertContains(enter(client, code), "That code no longer works")
