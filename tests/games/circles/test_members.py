import json

import pytest
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from websockets import ConnectionClosed

from games.circles import members, rounds
from games.models import Circle, Dispute, Membership, Message, Notice
from games.moderation import reports, rulings
from games.players import blocks, personal_data
from games.words import Refused
from tests.support.site import TIMEOUT
from tests.support.tables import PASSWORD, begin, do, make_user


def names_in(circle):
    return [membership.user.username for membership in circle.memberships.joined()]


def test_a_circle_is_made_once_however_its_form_is_tapped(client_of, ann):
    client = client_of(ann)

    replies = [client.post("/circles/new/", {"name": " The \u202eFamily "}) for _ in range(2)]

    circle = Circle.objects.get(name="The Family")
    assert {reply["Location"] for reply in replies} == {circle.get_absolute_url()}


def test_its_link_invites_a_stranger_to_a_closed_site_and_shows_nothing_else(circle, settings, ben):
    settings.SIGNUP = "invite"
    members.say(circle, ben, "A family secret.")
    client, form = Client(), {"username": "Dot", "password1": PASSWORD}
    assert "By invitation only" in client.get("/accounts/signup/").text

    page = client.get(circle.get_absolute_url()).text
    reply = client.post("/accounts/signup/", form)

    assert 'og:title" content="Ann invites you to play Zouave"' in page
    assert "Family" not in page[: page.index("<body")]
    assert "secret" not in page
    assert "Ben" not in page
    assert reply["Location"] == circle.get_absolute_url()
    assert names_in(circle) == ["Ann", "Ben", "Cy", "Dot"]


def test_a_replaced_link_leads_only_members_there(circle, settings, client, client_of, ann, ben):
    settings.SIGNUP, old = "invite", circle.get_absolute_url()
    client.get(old)
    for _ in range(2):
        client_of(ann).post(f"{old}link/")
    circle.refresh_from_db()

    assert circle.old_links.count() == 1
    assert client_of(ben).get(old)["Location"] == circle.get_absolute_url() != old
    stranger = client_of(make_user("Dot"))
    assert stranger.get(old).status_code == stranger.post(f"{old}join/").status_code == 404
    assert "By invitation only" in client.get("/accounts/signup/").text


def test_a_removed_member_sees_nothing_and_cannot_rejoin_until_allowed(circle, client_of, ann, cy):
    members.sit_out(circle, cy)
    rounds.deal(circle, ann, 1)
    client, address, game = client_of(cy), circle.get_absolute_url(), circle.games.get()
    assert client.get(game.get_absolute_url()).status_code == 200

    members.remove(circle, ann, cy)

    assert client.get(game.get_absolute_url()).status_code == 403
    assert client.get(f"{address}talk/").status_code == 403
    assert Notice.objects.get(kind="expelled", medium="site").user == cy
    client.post(f"{address}leave/")
    assert "has to allow you back" in client.post(f"{address}join/", follow=True).text
    members.allow_back(circle, ann, cy.pk)
    client.post(f"{address}join/")
    assert "Cy" in names_in(circle)


def test_a_removed_member_plays_their_game_out_and_learns_no_new_link(circle, client_of, ann, cy):
    rounds.deal(circle, ann, 1)
    members.remove(circle, ann, cy)
    members.replace_link(circle, ann, circle.link)
    client, table = client_of(cy), circle.games.get().get_absolute_url()

    assert circle.link not in client.get(table).text
    assert client.get(f"{table}circle/").status_code == 403


def test_removal_closes_a_watchers_socket(site, ann, ben, cy):
    circle = members.create(ann, "Us")
    members.join(circle, ben)
    rounds.deal(circle, ann, 1)
    members.join(circle, cy)

    with site.visitor(cy).watch(circle.games.get()) as socket:
        assert socket.recv(TIMEOUT)
        site.visitor(ann).post(f"{circle.get_absolute_url()}members/{cy.pk}/remove/")
        with pytest.raises(ConnectionClosed, match="4403"):
            socket.recv(TIMEOUT)


@pytest.mark.usefixtures("organiser_goes")
def test_when_the_organiser_goes_the_longest_standing_member_takes_over(circle, ben):
    rounds.deal(circle, ben, 1)

    assert {seat.name for seat in circle.games.get().seats.all()} == {"Ben", "Cy"}


def test_the_last_to_leave_closes_it(circle, client_of, ann, ben, cy):
    members.say(circle, ben, "Goodbye.")
    rounds.change_setup(circle, ann, every=3)

    for member in (ann, ben, cy):
        members.leave(circle, member)

    assert client_of(ann).get(circle.get_absolute_url()).status_code == 404
    assert (Message.objects.count(), circle.next_round_at) == (0, None)


def test_the_limits_refuse_clearly(circle, ann, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 3)
    monkeypatch.setattr(members, "MAX_CIRCLES", 1)

    with pytest.raises(Refused, match="full: it has 3 members"):
        members.join(circle, make_user("Dot"))
    with pytest.raises(Refused, match="in 1 circles already"):
        members.create(ann, "Another")


def test_one_tap_at_a_finished_table_makes_one_circle_and_invites_its_players(
    time, client_of, ann, ben, cy
):
    game = begin(ann, ben, cy, pace="7d")
    do(game, cy, "leave")
    do(game, ben, "leave")
    blocks.block(cy, ann)
    make = f"{game.get_absolute_url()}circle/"

    led_to = [client_of(user).post(make)["Location"] for user in (ann, ann, ben, cy)]

    circle = Circle.objects.get()
    assert led_to == [circle.get_absolute_url()] * 3 + [game.get_absolute_url()]
    assert (circle.pace, names_in(circle)) == ("7d", ["Ann"])
    assert Notice.objects.get(kind="circle").user == ben
    assert "Ann invites you" in client_of(ben).get("/").text
    personal_data.delete(ann)
    assert client_of(ben).post(make)["Location"] not in led_to  # hers closed, so he makes another


def test_talk_lasts_is_marked_until_read_and_heeds_a_block(circle, client_of, ann, ben, cy):
    blocks.block(cy, ben)
    members.say(circle, ben, "<b>Hello</b>")
    address = circle.get_absolute_url()

    assert ["New talk" in client_of(u).get("/").text for u in (ann, ben, cy)] == [
        True,
        False,
        False,
    ]
    assert "Hello" not in client_of(cy).get(address).text
    assert "&lt;b&gt;Hello" in client_of(ann).get(address).text
    assert "New talk" not in client_of(ann).get("/").text


def test_a_reported_message_is_hidden_by_a_moderator_from_outside(
    circle, client_of, ann, ben, mona
):
    members.say(circle, ben, "Something vile.")
    address = circle.get_absolute_url()
    client_of(ann).post(f"{address}talk/{Message.objects.get().pk}/report/", {"statement": "Ugh."})
    desk = f"/admin/games/dispute/{Dispute.objects.get().pk}/change/"
    assert "Something vile." in client_of(mona).get(desk).text

    client_of(mona).post(desk, {"ruling": "hide", "reason": "Vile."})

    assert "Something vile." not in client_of(ann).get(address).text


@pytest.mark.parametrize(
    ("ruling", "name"), [("rename", "Our circle"), ("close", "A closed circle")]
)
def test_a_reported_circle_loses_its_name_or_is_closed(circle, ben, mona, ruling, name):
    case = reports.file(circle, ben, "Its name is a slur.")

    rulings.rule(case, mona, ruling, "So it is.")

    assert Circle.objects.get().name_shown == name
    assert Membership.objects.welcome().exists() == (ruling == "rename")


def test_the_download_has_a_members_own_part_and_deletion_takes_it_away(circle, ann, ben):
    members.say(circle, ann, "Hers.")
    members.say(circle, ben, "His.")

    data = "".join(personal_data.export(ben))
    personal_data.delete(ben)

    assert [entry["name"] for entry in json.loads(data)["circles"]] == ["The Family"]
    assert ("His." in data, "Hers." in data) == (True, False)
    assert (names_in(circle), Message.objects.get().text) == (["Ann", "Cy"], "Hers.")


def test_a_moderator_never_sees_the_cases_of_a_circle_that_they_have_been_in(
    circle, ann, ben, mona
):
    rounds.deal(circle, ann, 1)
    reports.file(circle.games.get(), ben, "Hm.")
    reports.file(circle, ben, "Hm.")
    assert Dispute.objects.for_moderator(mona.pk).count() == 2

    members.join(circle, mona)
    members.leave(circle, mona)

    assert not Dispute.objects.for_moderator(mona.pk).exists()


def test_a_report_gives_a_moderator_no_later_talk_and_no_link(circle, time, client_of, ben, mona):
    members.say(circle, ben, "Before.")
    case = reports.file(circle, ben, "Hm.")
    time.passes(minutes=1)
    members.say(circle, ben, "Afterwards.")
    client, kind = client_of(mona), ContentType.objects.get_for_model(circle)

    page = client.get(f"/admin/games/dispute/{case.pk}/change/").text

    assert ("Before." in page, "Afterwards." in page, circle.link in page) == (True, False, False)
    assert client.get(f"/admin/r/{kind.pk}/{circle.pk}/").status_code == 404
