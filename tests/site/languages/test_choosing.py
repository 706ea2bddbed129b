"""Which language each reader gets."""

import re

import pytest
from django.test import Client

from games import lobby, screens
from games.models import Evening
from tests.support.tables import PASSWORD, gather, open_table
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
    lobby.start(game.pk, ann, fill=False)
    screen = browser("fr", ann)
    assert (
        language_of(screen.post("/screen/", {"code": Evening.objects.get().code}, follow=True))
        == "fr"
    )

    screen.post("/screen/language/", {"language": "es"})

    assert language_of(screen.get("/screen/")) == "es"
    assert language_of(screen.get("/")) == "fr"
