import re

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.circles import members, rounds
from games.models import Dispute, Notice
from games.moderation import reports, rulings
from games.players import renaming
from games.words import Refused
from tests.support.tables import begin, make_user
from zouave_site.accounts.models import User

PLAYERS = "/admin/accounts/user/"


def listed(client, **query):
    return re.findall(r'/change/[^"]*">(.*?)</a>', client.get(PLAYERS, query).text)


def test_a_reported_name_is_taken_away_and_its_player_chooses_another(client_of, ann, mona):
    rude = make_user("Rude-Word")
    renaming.choose(rude, "Rude Word")
    for _ in range(2):
        client_of(ann).post("/players/rude word/report/", {"statement": "The name."})
    case = Dispute.objects.get()

    ruling = {"ruling": "rename", "reason": "It is obscene."}
    client_of(mona).post(f"/admin/games/dispute/{case.pk}/change/", ruling)

    rude.refresh_from_db()
    assert re.fullmatch(r"Player \d{6}", rude.username)
    assert Client().get("/players/Rude Word/").status_code == 404
    assert set(Notice.objects.values_list("kind", "user")) >= {
        *(("renamed", rude.pk), ("ruling", ann.pk))
    }
    assert User.objects.get_by_natural_key("rude word") == rude  # who may know no other
    assertContains(client_of(rude).get("/"), "A moderator took your name away")
    assertContains(client_of(rude).get("/accounts/name/"), "It is obscene.")
    with pytest.raises(Refused, match="is taken"):
        renaming.choose(rude, "Rude-Word")
    renaming.choose(rude, "Polite")
    assertNotContains(client_of(rude).get("/"), "took your name away")


def test_a_moderator_finds_anyone_by_any_name_and_never_by_address(client_of, mona, root):
    ivan = make_user("Иван", email="secret@example.org")
    renaming.choose(ivan, "Пётр")
    client = client_of(mona)

    assert listed(client, q="ИВА") == listed(client, q="пётр") == ["Пётр"]
    assert listed(client, q="secret") == []
    for probe in ("email__startswith", "emailaddress__email__startswith", "password__gt"):
        assert client.get(PLAYERS, {probe: "s"}).status_code == 400
    assert client.get("/admin/games/dispute/", {"raised_by__email__gt": "s"}).status_code == 400
    for path in (PLAYERS, f"{PLAYERS}{ivan.pk}/change/", f"{PLAYERS}{ivan.pk}/history/"):
        assertNotContains(client.get(path), "secret@")
    assert listed(client_of(root), q="secret") == ["Пётр"]


def test_several_are_suspended_at_once_but_no_opponent_and_are_listed_and_lifted(
    client_of, ann, ben, cy, mona
):
    begin(cy, mona)
    client, chosen = client_of(mona), {"_selected_action": [ann.pk, ben.pk, cy.pk]}
    assertContains(client.post(PLAYERS, {"action": "suspend", **chosen}), "Suspend these players?")
    assert listed(client, standing="suspended") == []

    reply = client.post(PLAYERS, {"action": "suspend", "why": "Spam.", **chosen}, follow=True)

    assertContains(reply, "You are playing against Cy")
    assert sorted(listed(client, standing="suspended")) == ["Ann", "Ben"]
    client.post(PLAYERS, {"action": "lift", "why": "Sorry.", "_selected_action": [ann.pk]})
    assert listed(client, standing="suspended") == ["Ben"]
    assert sorted(LogEntry.objects.values_list("object_repr", "change_message")) == [
        *(("Ann", "Lift suspension: Sorry."), ("Ann", "Suspend: Spam."), ("Ben", "Suspend: Spam."))
    ]


def test_a_players_page_has_their_cases_but_none_of_the_moderators_own(client_of, ann, ben, mona):
    theirs = reports.file(ben, ann, "Rude.")
    own = reports.file(mona, ben, "Unfair to me.")
    client, page = client_of(mona), f"{PLAYERS}{ben.pk}/change/"
    assertContains(client.get(page), str(theirs))
    assertNotContains(client.get(page), str(own))

    begin(ben, mona)

    assertNotContains(client.get(page), str(theirs))
    reply = client.post(page, {"sanction": f"rename:{ben.pk}", "why": "I am losing."}, follow=True)
    assertContains(reply, "You are playing against Ben")
    assertContains(reply, "I am losing.</textarea>")
    assert User.objects.filter(username="Ben").exists()


def test_a_search_of_the_queue_covers_closed_cases(client_of, ann, ben, mona):
    case = reports.file(ben, ann, "He sells watches.")
    rulings.rule(case, mona, "uphold", "He does.")

    assertNotContains(client_of(mona).get("/admin/games/dispute/"), str(case))
    assertContains(client_of(mona).get("/admin/games/dispute/?q=watches"), str(case))
    renaming.choose(ben, "Борис")
    for name in ("БОРИС", "ben"):
        assertContains(client_of(mona).get("/admin/games/dispute/", {"q": name}), str(case))


def test_a_reset_link_is_made_once_and_is_no_sanction(client_of, ann, ben, root):
    client, page = client_of(root), f"{PLAYERS}{ann.pk}/change/"
    case = reports.file(ann, ben, "Rude.")

    assertRedirects(client.post(page, {"reset-link": 1}), page)

    assertNotContains(client.get(page), 'id="reset-link"')
    for address in (page, f"/admin/games/dispute/{case.pk}/change/"):
        assertNotContains(client.get(address), "Reset link")


def test_the_desk_says_what_a_sanction_did(client_of, mona):
    player = make_user("iris")
    client, page = client_of(mona), f"{PLAYERS}{player.pk}/change/"

    for sanction, told in [
        ("suspend", "iris is suspended."),
        ("lift", "The suspension is lifted, and iris can sign in again."),
        ("lift", "iris is not suspended."),
        ("rename", "The name “iris” is forbidden."),
    ]:
        form = {"sanction": f"{sanction}:{player.pk}", "why": f"Reason {len(told)}."}
        assertContains(client.post(page, form, follow=True), told)


@pytest.mark.parametrize(
    ("seen", "told"), [("Ann", "Its player is now Anne."), ("Ben", "never had that name")]
)
def test_an_old_page_takes_no_name_that_it_did_not_show(client_of, ann, mona, seen, told):
    client, page = client_of(mona), f"{PLAYERS}{ann.pk}/change/"
    assertContains(client.get(page), f'name="name-{ann.pk}" value="Ann"')
    renaming.choose(ann, "Anne")

    form = {"sanction": f"rename:{ann.pk}", "why": "Rude.", f"name-{ann.pk}": seen}

    assertContains(client.post(page, form, follow=True), told)


def test_a_report_of_a_player_offers_only_the_ruling_to_take_their_name(client_of, ann, ben, mona):
    case = reports.file(ben, ann, "The name.")

    page = client_of(mona).get(f"/admin/games/dispute/{case.pk}/change/")

    assertContains(page, 'name="ruling"\nvalue="rename"')
    assertContains(page, "Suspend Ben")
    assertNotContains(page, "Force a new name on Ben")


def test_a_circle_cannot_take_back_the_name_that_it_lost(ann, ben, mona):
    circle = members.create(ann, "Rude Club")
    rulings.rule(reports.file(circle, ben, "The name."), mona, "rename", "It is rude.")

    with pytest.raises(Refused, match="took that name away"):
        rounds.change_setup(circle, ann, name="rude-club")
    rounds.change_setup(circle, ann, name="Polite Club")
