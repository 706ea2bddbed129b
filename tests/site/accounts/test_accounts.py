from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from pytest_django.asserts import assertContains, assertRedirects

from tests.support.tables import PASSWORD, begin, make_user, open_table
from zouave_site.accounts import reset_links
from zouave_site.accounts.models import User

pytestmark = pytest.mark.django_db


def sign_up(client, name, **more):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **more})


def sign_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password})


def is_signed_in(client):
    return client.get("/accounts/").status_code == 200


def test_a_name_and_a_password_are_enough(client):
    assertRedirects(sign_up(client, "  Zoë   O\u2019Neil "), "/")

    assert User.objects.get().username == "Zoë O\u2019Neil"
    assert is_signed_in(client)


@pytest.mark.parametrize("name", ["émile", "ÉMILE", " Émile ", "E\u0301mile"])
def test_a_name_is_the_same_in_any_letter_case(client, name):
    make_user("Émile")

    assertContains(sign_up(client, name), "That name is taken")
    assertRedirects(sign_in(client, name), "/")


@pytest.mark.parametrize(
    "name",
    [
        *("Bot Jules", "bot", "BotJules", "Jules_bot", "B0t Jules", "Böt 7", "b.o.t", "Ann (bot)"),
        *("\u0412\u043e\u0442 Jules", "Stand-in", "Moderator", "Former player 3", "<b>", "..."),
        "x" * 25,
    ],
)
def test_a_name_cannot_pass_for_a_bot_or_for_the_site(client, name):
    assertContains(sign_up(client, name), "errorlist")
    assert not User.objects.exists()


@pytest.mark.parametrize("name", ["Talbot", "Botticelli", "Nguyễn", "J"])
def test_an_honest_name_is_welcome(client, name):
    assertRedirects(sign_up(client, name), "/")


def test_a_weak_password_is_refused(client):
    assertContains(sign_up(client, "Ann", password1="password"), "too common")


def test_signing_out_takes_a_post(client_of, ann):
    client = client_of(ann)

    client.get("/accounts/logout/")
    assert is_signed_in(client)
    client.post("/accounts/logout/")
    assert not is_signed_in(client)


def test_changing_the_password_signs_other_devices_out(client_of, ann):
    here, there = client_of(ann), client_of(ann)
    new = "gold-and-cream"

    here.post(
        "/accounts/password/change/", {"oldpassword": PASSWORD, "password1": new, "password2": new}
    )

    assert (is_signed_in(here), is_signed_in(there)) == (True, False)


def test_a_sign_in_lasts_90_days_from_its_last_use(client, ann, time):
    sign_in(client, "Ann")

    for _ in range(2):
        time.passes(days=89)
        assert is_signed_in(client)
    assert client.cookies["sessionid"]["max-age"] == timedelta(days=90).total_seconds()
    time.passes(days=91)
    assert not is_signed_in(client)


def test_guessing_is_limited_however_the_name_is_spelt(client, ann):
    for name in ("Ann", "ann", " ANN", "\uff21nn", "aNN"):
        assertContains(sign_in(client, name, "guess"), "do not match")

    assertContains(sign_in(client, "Ann"), "Too many failed tries")


def test_a_reset_does_not_clear_the_count_of_guesses_from_its_network_address(client, ann, time):
    for number in range(10):
        sign_in(client, f"Player {number}", "guess")
    new = "gold-and-cream"

    client.post(client.get(reset_links.make(ann)).url, {"password1": new, "password2": new})

    assert is_signed_in(client)
    assertContains(sign_in(Client(), "Ben", "guess"), "Too many failed tries")


@pytest.mark.parametrize(
    "word", ["1e9", "table", "admin:index", "//example.org/", "/a\0", "http://["]
)
@pytest.mark.parametrize(
    ("path", "fields", "usual_end"),
    [
        ("/accounts/portrait/", {"portrait": "nurse"}, "/accounts/"),
        ("/accounts/extra-time/", {"extra_time": "triple"}, "/accounts/"),
        ("/accounts/time-zone/", {"time_zone": "Europe/Paris"}, "/accounts/"),
        ("/accounts/login/", {}, "/"),
        ("/accounts/logout/", {}, "/"),
    ],
)
def test_next_is_followed_only_to_an_address_here(client_of, ann, path, fields, usual_end, word):
    assert client_of(ann).post(path, fields | {"next": word}).url == usual_end
    assert client_of(ann).post(path, fields | {"next": "/rules/"}).url == "/rules/"


def test_the_admin_has_no_sign_in_of_its_own(client, mona):
    response = client.post("/admin/login/", {"username": "Mona", "password": PASSWORD})

    assert response.url.startswith("/accounts/login/")
    assert not is_signed_in(client)


def test_without_mail_the_reset_page_says_to_ask_the_host(client):
    assertContains(client.get("/accounts/password/reset/"), "ask its host")


def test_a_reset_link_works_once(client, ann):
    printed = StringIO()
    call_command("reset-link", " aNN", stdout=printed)
    link, new = printed.getvalue().strip(), "gold-and-cream"

    client.post(client.get(link).url, {"password1": new, "password2": new})

    assertRedirects(sign_in(Client(), "Ann", new), "/")
    assertContains(Client().get(link, follow=True), "A link works once")


def test_a_reset_link_that_a_sign_in_has_ended_gives_that_reason(client, ann):
    link = reset_links.make(ann)
    sign_in(client, "Ann")

    assertContains(client.get(link, follow=True), "Signing in also ends it")


def test_a_reset_link_needs_a_player():
    with pytest.raises(CommandError, match="No player is called 'Zed'"):
        call_command("reset-link", "Zed")


def test_an_invitation_survives_a_detour_before_sign_up(client, ann):
    game = open_table(ann)
    client.get(game.get_absolute_url())
    client.get("/rules/")

    assertRedirects(sign_up(client, "Ben"), game.get_absolute_url())


def test_a_closed_site_takes_only_those_with_an_invitation(client, settings, ann, ben):
    settings.SIGNUP = "invite"
    waiting, begun = open_table(ann), begin(ann, ben)

    assertContains(sign_up(client, "Cy"), "By invitation only")
    assertContains(sign_up(client, "Cy", next=begun.get_absolute_url()), "By invitation only")
    assert client.get("/players/Ann/").status_code == 302
    address = waiting.get_absolute_url()
    assertRedirects(sign_up(client, "Cy", next=address), address)


def test_an_address_can_be_added_and_removed(client_of, ann):
    client = client_of(ann)

    client.post("/accounts/email/", {"action_add": "", "email": " Ann@Example.org "})
    assertContains(client.get("/accounts/email/"), "<strong>ann@example.org</strong>")

    client.post("/accounts/email/", {"action_remove": "", "email": "ann@example.org"})
    assert (User.objects.get().email, ann.emailaddress_set.count()) == ("", 0)
