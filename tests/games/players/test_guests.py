"""A guest's account: how it is made, what it is shown, and how it ends."""

import json
import re
from copy import deepcopy
from datetime import timedelta
from html import unescape
from unittest import mock
from urllib.parse import quote, urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from games import jobs
from games.daily import runs
from games.lobby import opening, rematches, seating
from games.models import Actor, Game, Letter, Run
from games.moderation import sanctions
from games.play import clock, writer
from games.players import guests, personal_data
from games.rules import Call
from games.words import Refused
from tests.games.daily.scenes import play_run
from tests.support.receivers import give_address
from tests.support.tables import PASSWORD, begin, do, make_guest, make_user, open_table, read, stack
from zouave_site.accounts import reset_links
from zouave_site.accounts.models import User
from zouave_site.storage import deleted_accounts

pytestmark = pytest.mark.usefixtures("time")


@pytest.fixture
def browser(client_of, guest):
    return client_of(guest)


@pytest.fixture
def played(guest):
    """A finished run, a slow game in which they were caught and left, and its rematch."""
    run = play_run(guest)
    game = begin(guest, bot_count=1, deck=stack("5S", "6H", "2S"))
    do(game, guest, "lift", "own")
    with writer.editing(game.pk) as table:
        writer.act(table, Call(1), Actor.BOT)
    do(game, guest, "leave")
    rematches.rematch(game.pk, guest)
    return run


@pytest.fixture
def data_dir(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def sign_up(browser, name="Gus", **more):
    return browser.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **more})


def who(browser):
    return browser.get("/").context["user"]


# Becoming one


def test_only_a_post_that_begins_a_run_makes_a_guest(client):
    today = timezone.localdate()
    client.get("/today/")
    client.head("/today/")
    for day in (today - timedelta(days=2), today + timedelta(days=1)):
        assertContains(client.post(f"/today/{day}/", follow=True), "cannot be played now")
    assert not User.objects.exists()

    assert client.post(f"/today/{today}/").url == client.post("/today/").url

    assert Run.objects.get().user == User.objects.get(is_guest=True) == who(client)


def test_a_closed_site_makes_no_guest_and_signs_one_up_only_by_invitation(settings, browser, ann):
    settings.SIGNUP = "invite"
    assert "login" in Client().post("/today/").url
    assertContains(browser.get("/"), "ask a player for an invitation")
    assertContains(sign_up(browser), "By invitation only")
    guest, game = who(browser), open_table(ann)

    assertContains(browser.get(game.get_absolute_url()), "You keep your games")
    sign_up(browser, next=f"/games/{game.pk}/join/")

    assert set(read(game).user_ids) == {ann.pk, guest.pk}
    assert User.objects.count() == 2


# Being one


def test_a_guest_sits_only_with_bots_and_unwatched(guest, ann):
    for setup in ({}, {"seats": 3, "bot_count": 1}, {"bot_count": 1, "listed": True}):
        with pytest.raises(Refused, match="only against bots"):
            open_table(guest, **setup)
    with pytest.raises(Refused, match="only against bots"):
        seating.join(open_table(ann).pk, guest)
    assert not guest.seats.exists()


def test_no_link_on_a_guests_pages_is_closed_to_them_or_has_their_placeholder(
    browser, guest, played
):
    waiting, seen = ["/"], {"/"}
    while waiting:
        page = browser.get(path := waiting.pop())
        assert page.status_code < 400, path
        assert "accounts/" not in page.get("Location", ""), path
        text = page.getvalue().decode()
        assert guest.username[1:] not in text, path
        if "masthead" in text:
            assert 'class="sign-up"' in text, path
        found = {urlsplit(unescape(link)).path for link in re.findall(r'href="(/[^"]*)"', text)}
        found = {link for link in found - seen if not link.startswith(("/static/", "/learn/"))}
        waiting += found
        seen |= found
    assert {"/accounts/data.json", "/accounts/delete/", "/games/new/", "/today/"} <= seen
    assert len([path for path in seen if path.endswith(("/log/", "/leave/"))]) >= 3


@pytest.mark.parametrize(
    "path", ["/circles/new/", "/accounts/holiday/", "/games/new/?kind=now", "/games/new/?listed=on"]
)
def test_what_needs_a_name_says_so_and_is_where_signing_up_leads(browser, path):
    page = browser.get(path, follow=True)

    assertContains(page, "That is for players with a name")
    assertContains(page, "<h1>Sign up</h1>")
    assert sign_up(browser, next=page.context["redirect_field_value"]).url == path


def test_the_placeholder_finds_nobody(client, guest):
    assert client.get(f"/players/{quote(guest.username)}/").status_code == 404
    assert not User.objects.ever_called(guest.username).exists()
    for command in ("reset-link", "moderator"):
        with pytest.raises(CommandError, match="No player is called"):
            call_command(command, guest.username)


def test_the_desk_lists_guests_apart_and_can_do_nothing_to_one(client_of, root, guest):
    desk, players = client_of(root), "/admin/accounts/user/"

    assert list(desk.get(players).context["cl"].result_list) == [root]
    assert list(desk.get(f"{players}?standing=guests").context["cl"].result_list) == [guest]
    assertNotContains(desk.get(f"{players}{guest.pk}/change/"), guest.username[1:])
    assert desk.post(f"{players}{guest.pk}/change/", {"reset-link": 1}).status_code == 403
    with pytest.raises(Refused, match="A guest"):
        sanctions.suspend(guest, root, "Because.")


@pytest.mark.parametrize("name", ["Guest", "GUEST 12", "a guest"])
def test_no_player_can_take_a_name_that_passes_for_a_guests(client, name):
    assertContains(sign_up(client, name), "could pass for the site")


def test_a_player_who_was_called_guest_already_still_signs_in(client, guest):
    user = make_user("Guest")
    client.post("/accounts/login/", {"login": "guest", "password": PASSWORD})
    assert who(client) == user


# Signing up


def test_signing_up_keeps_the_account_and_all_that_it_has_done(time, browser, guest, played):
    revisions = dict(Game.objects.values_list("pk", "revision"))
    time.passes_with_the_site_down(seconds=1)
    assertNotContains(browser.get(f"/accounts/signup/?next=/games/{played.game_id}/"), "no seat")

    sign_up(browser)

    user = who(browser)
    assert (user, user.username, user.is_guest) == (User.objects.get(), "Gus", False)
    assert (user.pk, user.date_joined) == (guest.pk, guest.date_joined)
    assert user.check_password(PASSWORD)
    assert User.objects.name_is_taken("GUS")
    assert not user.runs.get().unranked
    assert [game.revision > revisions[game.pk] for game in Game.objects.all()] == [True] * 3


def test_a_name_that_is_taken_at_the_last_moment_leaves_the_guest_as_they_were(browser, guest, ann):
    with mock.patch.object(User.objects, "name_is_taken", return_value=False):
        assertContains(sign_up(browser, "ANN"), "That name is taken")

    assert (who(browser).username, who(browser).is_guest) == (guest.username, True)


def test_a_sign_up_whose_answer_was_lost_can_be_sent_again(browser, guest):
    cookies = deepcopy(browser.cookies)
    sign_up(browser)
    browser.cookies = cookies

    sign_up(browser)

    assert who(browser) == User.objects.get() == guest


def test_a_request_that_crosses_a_sign_up_cannot_take_the_account(guest, ann, played):
    guests.sign_up(guest.pk, User(username="Gus"))

    assert guests.sign_up(guest.pk, User(username="Other")) is None
    guests.merge(guest.pk, ann)
    guests.delete(guest.pk)

    assert Run.objects.get().user.username == "Gus"


# Signing in


def by_password(browser, user):
    assertContains(browser.get("/accounts/login/"), "are deleted")
    browser.post("/accounts/login/", {"login": user.username, "password": PASSWORD})


def by_code(browser, user):
    give_address(user)
    page = browser.post("/accounts/login/code/", {"email": "ann@example.org"}, follow=True)
    assertContains(page, "are deleted")
    code = re.search(r"code is (\S+)", Letter.objects.get().text)[1]
    browser.post("/accounts/login/code/confirm/", {"code": code})


def by_link(browser, user):
    page = browser.get(urlsplit(reset_links.make(user)).path, follow=True)
    assertContains(page, "are deleted")
    browser.post(page.request["PATH_INFO"], {"password1": PASSWORD, "password2": PASSWORD})


@pytest.mark.parametrize("sign_in", [by_password, by_code, by_link])
def test_signing_in_brings_the_runs_of_dates_not_played(
    settings, time, browser, guest, played, ann, sign_in
):
    settings.SENDS_MAIL = True
    time.passes(days=1)
    runs.begin_or_resume(guest)
    own = runs.begin_or_resume(ann)

    sign_in(browser, ann)

    assert who(browser) == User.objects.get() == ann
    assert who(browser).is_warmed_up
    assert set(ann.runs.values_list("pk", "unranked")) == {(own.pk, False), (played.pk, True)}
    assert set(Game.objects.values_list("pk", flat=True)) == {own.game_id, played.game_id}
    assertContains(browser.get(played.game.get_absolute_url()), "Ann")


def test_a_run_that_was_brought_can_be_finished(browser, guest, ann):
    begun = runs.begin_or_resume(guest)
    by_password(browser, ann)

    run = play_run(ann)

    assert (run, run.is_finished) == (begun, True)


def test_a_sign_in_that_fails_costs_a_guest_nothing(browser, guest, played, ann, mona):
    browser.post("/accounts/login/", {"login": "Ann", "password": "wrong"})
    sanctions.suspend(ann, mona, "Because.")
    by_password(browser, ann)
    browser.post("/accounts/logout/")  # the way back from the page that asks for a code

    assert who(browser) == guest
    assert guest.seats.count() == 3


# Going


def test_a_guest_is_deleted_thirty_days_after_their_last_visit(time, browser, guest, played, ann):
    User.objects.update(last_login=timezone.now())
    theirs = runs.begin_or_resume(ann)
    Run.objects.filter(pk=theirs.pk).update(challenge=played)
    time.passes(days=29)
    browser.get("/rules/")
    time.passes(days=29, hours=23)
    jobs.tidy_up()
    assert guest.seats.count() == 3

    time.passes(hours=1)
    jobs.tidy_up()

    assert (User.objects.get(), Game.objects.get()) == (ann, theirs.game)
    assert not who(browser).is_authenticated


def test_guests_are_deleted_in_batches(time, monkeypatch):
    monkeypatch.setattr(guests, "BATCH", 2)
    for _ in range(3):
        make_guest()
    time.passes(days=30)

    assert (jobs.tidy_up(), User.objects.count()) == (True, 1)
    assert (jobs.tidy_up(), User.objects.count()) == (False, 0)


def test_a_guest_deletes_their_account_without_a_password_and_for_good(
    browser, guest, played, data_dir, django_capture_on_commit_callbacks
):
    assert json.loads(browser.get("/accounts/data.json").getvalue())["name"] == "Guest"

    with django_capture_on_commit_callbacks(execute=True):
        assertContains(browser.post("/accounts/delete/", follow=True), "account is deleted")

    assert (User.objects.count(), Game.objects.count()) == (0, 0)
    guest.save(force_insert=True)  # as a restore would
    assert (personal_data.delete_again(), User.objects.count()) == (1, 0)


def test_a_restore_does_not_bring_a_deleted_player_back_as_the_guest_they_were(
    time, guest, data_dir
):
    time.passes(hours=1)
    personal_data.delete(guests.sign_up(guest.pk, User(username="Gus")))
    deleted_accounts.note()

    guest.save()  # as a restore would
    assert deleted_accounts.brought_back() == [guest.pk]

    guest.date_joined -= timedelta(days=1)  # somebody else, with that id on another site
    guest.save()
    assert deleted_accounts.brought_back() == []


def test_work_that_crosses_a_deletion_comes_to_nothing(browser, guest):
    game, play_now = opening.play_now(guest), opening.play_now

    def after_another_tab(user):
        guests.delete(guest.pk)
        return play_now(user)

    with mock.patch.object(opening, "play_now", after_another_tab):
        assert browser.post("/games/now/").url == "/"
    clock.attend(game.pk, timezone.now())

    assert not Game.objects.exists()


# A site that sends no mail


def test_without_mail_no_page_asks_for_an_address(client, client_of, ann, ben):
    give_address(ben)
    for path in ("/accounts/signup/", open_table(ann).get_absolute_url()):
        assertNotContains(client.get(path), 'name="email"')
    for path in ("/accounts/", "/accounts/notices/"):
        assertNotContains(client_of(ann).get(path), "/accounts/email/")
    assertNotContains(client.get("/accounts/password/reset/"), "<code>")

    assertContains(client_of(ben).get("/accounts/"), "ben@example.org")
    page = client_of(ben).get("/accounts/email/")
    assertContains(page, "action_remove")
    assertNotContains(page, "action_add")
