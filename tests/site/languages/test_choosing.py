"""Which language each reader gets."""

import re
from html import unescape

import pytest
from django.test import Client

from games.circles import members
from games.lobby import seating
from games.models import Evening
from games.rooms import screens
from tests.support.tables import PASSWORD, gather, open_table, read
from zouave_site.accounts.models import User


def browser(accepted, user=None):
    client = Client(headers={"Accept-Language": accepted} if accepted else {})
    if user:
        client.force_login(user)
    return client


def language_of(page):
    return re.search(r'<html lang="(\w+)', page.text)[1]


def choose(client, language):
    return client.post("/i18n/setlang/", {"language": language, "next": "/rules/"}, follow=True)


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("fr-CA,fr;q=0.9", "fr"), ("nl,de;q=0.8,en;q=0.5", "de"), ("ES-419", "es"), ("ja", "en")],
)
def test_a_visitor_gets_their_browsers(db, accepted, language):
    page = browser(accepted).get("/")

    assert language_of(page) == page["Content-Language"] == language
    assert "Accept-Language" in page["Vary"]


def test_a_visitor_can_choose_another_by_its_own_name_and_stays_on_the_page(db):
    client = browser("fr")
    offered = re.findall(r'name="language"[^>]*>(\w+)<', client.get("/rules/").text)
    assert offered == ["English", "Français", "Deutsch", "Español"]

    page = choose(client, "de")

    assert (language_of(page), page.redirect_chain) == ("de", [("/rules/", 302)])


def test_a_players_choice_holds_in_any_browser(ann):
    choose(browser("fr", ann), "es")

    assert language_of(browser("de", ann).get("/")) == "es"


def test_a_language_that_the_site_lacks_changes_nothing(ann):
    assert language_of(choose(browser("fr", ann), "tlh")) == "fr"
    assert not User.objects.get().chose_language


def test_an_account_that_has_not_chosen_follows_its_browser(ann):
    for language in ("fr", "de"):
        assert language_of(browser(language, ann).get("/")) == language
        assert User.objects.get().language == language

    assert language_of(browser("", ann).get("/")) == "de"


def test_a_choice_made_before_signing_up_is_kept(db):
    client = browser("fr")
    choose(client, "es")

    client.post("/accounts/signup/", {"username": "Dot", "password1": PASSWORD}, follow=True)

    assert language_of(browser("fr", User.objects.get()).get("/")) == "es"


@pytest.mark.parametrize("chosen", ["before signing in", "when signed in"])
def test_a_players_choice_does_not_pass_to_the_next_at_a_shared_device(ann, ben, chosen):
    tablet = browser("en")
    if chosen == "before signing in":
        choose(tablet, "fr")
    tablet.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    if chosen == "when signed in":
        choose(tablet, "fr")
    assert language_of(tablet.get("/")) == "fr"

    tablet.post("/accounts/logout/")

    assert language_of(tablet.get("/")) == "en"
    tablet.post("/accounts/signup/", {"username": "Dot", "password1": PASSWORD}, follow=True)
    dot = User.objects.get(username="Dot")
    assert (dot.language, dot.chose_language) == ("en", False)


def test_a_new_account_takes_the_visitors_choice_off_the_device(db):
    tablet = browser("en")
    choose(tablet, "fr")
    tablet.post("/today/", follow=True)

    del tablet.cookies["sessionid"]  # it lapses, with no sign-out

    assert (User.objects.get().language, language_of(tablet.get("/"))) == ("fr", "en")


@pytest.mark.parametrize("who", ["ann", "guest"])
def test_account_shows_the_language_and_can_go_back_to_the_browsers(request, who):
    client = browser("de", request.getfixturevalue(who))

    for chosen, shown in (("es", "Español"), ("", "Deutsch")):
        page = client.post("/accounts/language/", {"language": chosen}, follow=True)
        assert f"<span>{shown}</span>" in page.text
        assert User.objects.get().chose_language == bool(chosen)


def change_language_on(client, page):
    """By the form at its foot."""
    form = page.text.partition('<form class="languages"')[2]
    place = unescape(re.search(r'name="next" value="([^"]*)"', form)[1])
    return client.post("/i18n/setlang/", {"language": "fr", "next": place}, follow=True)


def test_changing_language_on_a_refused_form_keeps_it_and_its_invitation(settings, ann):
    settings.SIGNUP = "invite"
    client, game = browser("en"), open_table(ann)
    form = {"username": "Dot", "next": f"/games/{game.pk}/join/"}
    refused = client.post("/accounts/signup/", form | {"password1": "short"})

    page = change_language_on(client, refused)

    assert (page.request["PATH_INFO"], language_of(page)) == ("/accounts/signup/", "fr")
    client.post(page.wsgi_request.get_full_path(), {"username": "Dot", "password1": PASSWORD})
    assert {seat.name for seat in read(game).seats} == {"Ann", "Dot"}


def test_changing_language_on_a_question_goes_to_what_it_was_about(ann):
    client, circle = browser("en", ann), members.create(ann, "Ours").get_absolute_url()

    page = change_language_on(client, client.post(f"{circle}leave/", {"ask": ""}))

    assert (page.request["PATH_INFO"], language_of(page)) == (circle, "fr")
    assert ann.memberships.joined().exists()


def test_changing_language_on_an_expired_form_goes_to_its_page(db):
    client = Client(enforce_csrf_checks=True)
    expired = client.post("/games/now/", headers={"Referer": "http://testserver/rules/"})

    assert change_language_on(browser("en"), expired).request["PATH_INFO"] == "/rules/"


def test_the_desk_is_in_english_for_a_moderator_who_reads_german(mona):
    client = browser("de", mona)
    choose(client, "de")

    page = client.get("/admin/games/dispute/")

    assert (language_of(page), "Search" in page.text, "Suchen" in page.text) == ("en", True, False)


def test_a_links_preview_is_in_its_senders_language_unless_its_reader_has_one(ann):
    choose(browser("fr", ann), "fr")
    address = open_table(ann).get_absolute_url()

    assert 'content="Ann vous invite à jouer à Zouave"' in browser("").get(address).text
    assert 'content="Ann lädt dich zu Zouave ein"' in browser("de").get(address).text


def test_a_shared_screen_has_its_own_whoever_is_signed_in_there(ann, ben):
    game = gather(ann, ben)
    screens.make_code(game.pk, ann)
    seating.start(game.pk, ann, fill=False)
    screen = browser("fr", ann)
    assert (
        language_of(screen.post("/screen/", {"code": Evening.objects.get().code}, follow=True))
        == "fr"
    )

    screen.post("/screen/language/", {"language": "es"})

    assert language_of(screen.get("/screen/")) == "es"
    assert language_of(screen.get("/")) == "fr"
