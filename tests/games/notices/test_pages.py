import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.urls import reverse

from games.notices import reach
from tests.support.receivers import give_address
from tests.support.tables import begin

REMINDER = "Share a reminder"


def test_the_others_get_a_reminder_to_share_with_a_player_out_of_reach(smtp, client_of, ann, ben):
    give_address(ann)
    url = begin(ann, ben).get_absolute_url()

    assert [REMINDER in client_of(user).get(url).text for user in (ann, ben)] == [True, False]


def test_a_player_who_chose_never_is_out_of_reach(mail, client_of, ann, ben):
    reach.choose(ann, "mail", "never")
    assert REMINDER in client_of(ben).get(begin(ann, ben).get_absolute_url()).text


def test_an_address_reaches_nobody_on_a_site_without_mail(ann):
    give_address(ann)
    assert reach.reachable([ann.pk]) == set()


def test_neither_a_live_table_nor_a_watcher_is_shown_who_is_out_of_reach(client_of, ann, ben, cy):
    live, listed = begin(ann, ben, pace="30s"), begin(ann, ben, listed=True)
    assert "No notice can reach" not in client_of(ann).get(live.get_absolute_url()).text
    assert "No notice can reach" not in client_of(cy).get(listed.get_absolute_url()).text


def test_a_player_chooses_for_each_channel(mail, client_of, ann):
    client_of(ann).post(reverse("notices"), {"mail": "digest", "push": "never"})
    assert reach.frequencies(ann) == {"mail": "digest", "push": "never"}


def test_a_choice_that_is_not_offered_changes_nothing(mail, client_of, ann):
    page = client_of(ann).post(reverse("notices"), {"mail": "hourly", "push": "never"})
    assert "Select a valid choice" in page.text
    assert not ann.inboxes.exists()


@pytest.mark.parametrize("name", ["notices", "push_on", "push_off"])
def test_a_visitor_must_sign_in(client, db, name):
    assert client.post(reverse(name)).url.startswith(reverse("account_login"))


def test_every_page_links_to_a_manifest_whose_icons_exist(client, db):
    assert reverse("manifest") in render_to_string("500.html")
    app = client.get(reverse("manifest")).json()
    assert app["display"] == "standalone"
    assert [bool(finders.find(i["src"].removeprefix("/static/"))) for i in app["icons"]] == [1, 1]
