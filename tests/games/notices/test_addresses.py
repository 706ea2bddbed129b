"""An address is nobody's until its player has confirmed it."""

import re

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from tests.support.receivers import give_address, text_of
from tests.support.tables import PASSWORD
from zouave_site.accounts.models import User

FAREWELL = "This address was taken off your account"
MISTYPED = "stranger@example.org"
NEW_PASSWORD = {"password1": "gold-and-cream", "password2": "gold-and-cream"}


def sign_up(name, email):
    client = Client()
    form = {"username": name, "password1": PASSWORD, "email": email}
    client.page = client.post("/accounts/signup/", form, follow=True)
    assert User.objects.filter(username=name).exists()
    return client


def link_in(mail):
    return re.search(r"http://testserver(\S+)", text_of(mail))[1]


def ask_for_a_reset(email):
    return Client().post("/accounts/password/reset/", {"email": email}, follow=True)


def change(client, action, email):
    return client.post("/accounts/email/", {f"action_{action}": "", "email": email})


def give_password(client, asked, password=PASSWORD):
    return client.post(asked.url, {"password": password}, follow=True)


def addresses(user):
    return list(user.emailaddress_set.order_by("pk").values_list("email", flat=True))


def subjects(smtp):
    return [mail["Subject"].removeprefix("Zouave: ") for mail in smtp.mails]


@pytest.mark.parametrize("given", ["at sign-up", "later"])
def test_an_unconfirmed_address_gets_nothing_but_the_confirmation(smtp, wait, given):
    client = sign_up("Dee", MISTYPED if given == "at sign-up" else "")
    if given == "later":
        give_password(client, change(client, "add", MISTYPED))

    page = ask_for_a_reset(MISTYPED)
    wait(seconds=1)

    assert subjects(smtp) == ["Confirm your address"]
    assertNotContains(page, "We have sent")
    assertNotContains(page, "contact us")
    assertContains(client.get("/accounts/"), f"{MISTYPED} (not confirmed)")


@pytest.mark.parametrize("signed_in", [False, True])
def test_a_stranger_who_gets_the_confirmation_cannot_use_it(smtp, wait, client_of, ann, signed_in):
    sign_up("Dee", MISTYPED)
    wait(seconds=1)

    (client_of(ann) if signed_in else Client()).post(link_in(smtp.mails[0]))
    ask_for_a_reset(MISTYPED)
    wait(seconds=1)

    assert subjects(smtp) == ["Confirm your address"]


def test_a_confirmation_opened_on_another_device_waits_for_a_sign_in(smtp, wait, client):
    sign_up("Dee", "dee@example.org")
    wait(seconds=1)
    link = link_in(smtp.mails[0])

    assertContains(client.get(link, follow=True), "Sign in to confirm your address")
    assertRedirects(client.post(client.get(link).url, {"login": "Dee", "password": PASSWORD}), link)
    client.post(link)

    assert User.objects.get().emailaddress_set.get().verified
    assertContains(client.post(link), "It has been used")


def test_somebody_elses_claim_does_not_keep_an_address_from_its_owner(smtp, wait):
    sign_up("Squatter", "dee@example.org")
    wait(minutes=5)

    owner = sign_up("Dee", "dee@example.org")
    wait(seconds=1)
    owner.post(link_in(smtp.mails[-1]))
    ask_for_a_reset("dee@example.org")
    wait(seconds=1)

    assert subjects(smtp).count("Reset your password") == 1
    assert "is Dee." in text_of(smtp.mails[-1])


def test_signing_up_does_not_tell_who_plays_here(mail, wait, ann):
    taken, free = sign_up("Dee", ann.email), sign_up("Eve", "eve@example.org")

    assertContains(taken.page, f"A link to confirm {ann.email} is on its way.")
    assertContains(free.page, "A link to confirm eve@example.org is on its way.")


def test_asking_for_the_link_again_always_says_what_happened(smtp, wait):
    client, again = sign_up("Dee", MISTYPED), {"action_send": "", "email": MISTYPED}

    assertContains(client.post("/accounts/email/", again, follow=True), "No link was sent")
    wait(minutes=4)
    assertContains(client.post("/accounts/email/", again, follow=True), "is on its way")


def test_a_reset_lifts_the_wrong_password_lock_and_its_link_then_says_it_is_used(mail, wait, ann):
    for _ in range(5):
        Client().post("/accounts/login/", {"login": "Ann", "password": "a guess"})
    ask_for_a_reset(ann.email)
    wait(seconds=1)
    client, link = Client(), link_in(mail.mails[0])

    client.post(client.get(link).url, NEW_PASSWORD)

    sign_in = {"login": "ann", "password": NEW_PASSWORD["password1"]}
    assertRedirects(Client().post("/accounts/login/", sign_in), "/")
    assertContains(Client().get(link, follow=True), "<h1>That link cannot be used")


@pytest.mark.parametrize(
    ("action", "email"), [("add", "new@example.org"), ("remove", "ann@example.org")]
)
def test_a_signed_in_device_is_not_enough_to_change_the_address(
    mail, wait, client_of, ann, action, email
):
    client = client_of(ann)

    page = give_password(client, change(client, action, email), "a guess")
    wait(seconds=1)

    assertContains(page, "Incorrect password")
    assert (addresses(ann), mail.mails) == (["ann@example.org"], [])


def test_a_first_address_needs_the_password_too(smtp, client_of, ann):
    client = client_of(ann)

    page = client.get(change(client, "add", "new@example.org").url)

    assertContains(page, "Is it you?")
    assertNotContains(page, "Mail me a code")
    assert addresses(ann) == []


def test_guesses_at_the_password_count_together_wherever_it_is_asked(mail, client_of, ann):
    client = client_of(ann)
    asked = change(client, "remove", ann.email)
    for _ in range(5):
        Client().post("/accounts/login/", {"login": "Ann", "password": "a guess"})

    assertContains(give_password(client, asked), "Too many failed tries")


def test_a_replaced_address_is_told_but_not_of_the_new_one(mail, wait, client_of, ann):
    client = client_of(ann)
    give_password(client, change(client, "add", "new@example.org"))
    wait(seconds=1)
    assert mail.subjects(ann) == []

    client.post(link_in(mail.mails[0]))
    wait(seconds=1)

    assert addresses(ann) == ["new@example.org"]
    assert mail.subjects(ann) == [FAREWELL]
    assert "/about/#contact" in text_of(mail.mails[-1])
    assert "new@example.org" not in text_of(mail.mails[-1])


@pytest.mark.parametrize(("confirmed", "told"), [(True, [FAREWELL]), (False, [])])
def test_a_removed_address_is_told_if_it_was_confirmed(smtp, wait, client_of, ann, confirmed, told):
    give_address(ann, verified=confirmed)
    client = client_of(ann)

    give_password(client, change(client, "remove", ann.email))
    wait(seconds=1)

    assert (addresses(ann), smtp.subjects(ann)) == ([], told)


def test_a_mailed_code_does_for_the_password(mail, wait, client_of, ann):
    client = client_of(ann)
    page = client.get(change(client, "add", "new@example.org").url)
    other_way = re.search(r'href="([^"]+)">Mail me a code', page.text)[1]
    assertContains(client.get(other_way), f'name="recipient" value="{ann.email}"')
    asked = client.post(other_way, {"recipient": ann.email})
    wait(seconds=1)

    client.post(asked.url, {"code": re.search(r"code is (\S+)", text_of(mail.mails[0]))[1]})

    assert addresses(ann) == ["ann@example.org", "new@example.org"]


def test_without_mail_a_confirmed_address_needs_the_password_and_no_code_is_offered(client_of, ann):
    give_address(ann)
    client = client_of(ann)

    page = client.get(change(client, "remove", ann.email).url)

    assertContains(page, "Is it you?")
    assertNotContains(page, "Mail me a code")
