"""A school gets in from one address, and whoever is refused is told how long to wait."""

import pytest
from allauth.account import app_settings
from django.test import Client
from pytest_django.asserts import assertContains

from games import limits
from tests.support.tables import PASSWORD, begin
from zouave_site.accounts.models import User

pytestmark = pytest.mark.usefixtures("time")  # which stands at noon

SCHOOL = "127.0.0.1"


def use_up(limit, holder, but=0):
    for _ in range(limit.count - but):
        limit.spend(holder)


def sign_up(browser, name="Gus", password=PASSWORD):
    return browser.post("/accounts/signup/", {"username": name, "password1": password})


def play(browser):
    return browser.post("/today/")


def test_a_class_plays_and_signs_up_within_a_minute_with_a_mistake_each():
    pupils = [Client() for _ in range(100)]

    assert {play(pupil).status_code for pupil in pupils} == {302}
    for number, pupil in enumerate(pupils):
        assert sign_up(pupil, f"Pupil {number}", "short").status_code == 200
        assert sign_up(pupil, f"Pupil {number}").status_code == 302

    assert User.objects.filter(is_guest=False).count() == User.objects.count() == 100


def test_a_school_plays_in_a_day_and_can_still_sign_up():
    for _ in range(999):
        limits.NEW_GUESTS[0].spend(SCHOOL)
    last = Client()

    assert (play(last).status_code, sign_up(last).status_code) == (302, 302)


@pytest.mark.parametrize(
    ("come", "limits"), [(play, limits.NEW_GUESTS), (sign_up, limits.SIGN_UPS)]
)
@pytest.mark.parametrize(
    ("spent", "seconds", "words"),
    [([1], 45, "45 seconds"), ([0], 43185, "12 hours"), ([0, 1], 43185, "12 hours")],
    ids=["the minute's", "the day's", "both"],
)
def test_a_flood_is_told_the_wait_that_ends_it(time, come, limits, spent, seconds, words):
    time.traveller.shift(15)
    for index in spent:
        use_up(limits[index], SCHOOL)

    refusal = come(Client())

    assertContains(refusal, f"Try again in {words}.", status_code=429)
    assert refusal["Retry-After"] == str(seconds)
    time.traveller.shift(seconds - 1)
    assertContains(come(Client()), "Try again in 1 second.", status_code=429)
    assert not User.objects.exists()
    time.traveller.shift(1)
    welcome = come(Client())
    assert (welcome.status_code, welcome.get("Retry-After")) == (302, None)


def test_a_refused_try_spends_none_of_the_days(time):
    day, minute = limits.NEW_GUESTS
    use_up(day, SCHOOL, but=1)
    use_up(minute, SCHOOL)
    assert play(Client()).status_code == 429

    time.traveller.shift(60)

    assert play(Client()).status_code == 302


def test_a_players_limits_tell_the_wait_to_htmx_in_a_form_and_after_a_redirect(client_of, ann, ben):
    game, client = begin(ann, ben), client_of(ann)
    for limit in (limits.ACTIONS, limits.NEW_TABLES, limits.EXPORTS):
        use_up(limit, ann.pk)

    lift = {"do": "lift", "version": 0}
    tap = client.post(f"/games/{game.pk}/act/", lift, headers={"HX-Request": "true"})
    form = client.post("/games/new/", {"seats": 2, "pack": 52})
    download = client.get("/accounts/data.json")

    assert [reply["Retry-After"] for reply in (tap, form, download)] == ["10", "3600", "3600"]
    assert "Try again in 10 seconds." in tap["HX-Trigger"]
    assertContains(form, "Try again in 60 minutes.")
    assertContains(client.get(download.url), "Try again in 60 minutes.")


def test_wrong_passwords_are_told_their_wait(time, client, ann):
    def sign_in(password):
        return client.post("/accounts/login/", {"login": "Ann", "password": password})

    assert not any("Retry-After" in sign_in("a guess") for _ in range(5))

    refusal = sign_in(PASSWORD)

    assertContains(refusal, "Wait five minutes")
    time.traveller.shift(int(refusal["Retry-After"]))
    assert sign_in(PASSWORD).status_code == 302


def test_allauths_own_refusals_are_told_their_wait(time, client_of, ann):
    client = client_of(ann)

    *_, refusal = [client.post("/accounts/password/change/") for _ in range(6)]

    assertContains(refusal, "Try again in 1 minute.", status_code=429)
    time.traveller.shift(int(refusal["Retry-After"]))
    assert client.post("/accounts/password/change/").status_code == 200


def test_allauth_has_no_other_limit_that_lasts_longer_than_a_minute():
    longer = {
        (action, rate.split("/")[1])
        for action, rates in app_settings.RATE_LIMITS.items()
        for rate in (rates.split(",") if rates else [])
        if rate.split("/")[1] not in ("m", "30s")
    }

    assert longer == {("login_failed", "300s"), ("confirm_email", "180s")}
