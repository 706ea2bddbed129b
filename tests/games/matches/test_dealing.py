import re

import pytest

from games.lobby import rematches, seating
from games.models import Deal, Game, Match
from games.players import guests
from games.words import Refused
from tests.support.tables import begin, begin_match, play_rightly, read, short_deck

FORM = {"seats": 2, "pace": "3d", "pack": 28}


def names(game):
    return [seat.name for seat in read(game).seats]


def offered_first(client, query=""):
    page = client.get(f"/games/new/{query}").text
    return re.search(r'name="deals" value="(\d)"[^>]*checked', page)[1]


def test_one_invitation_deals_three_games_with_the_deal_moved_on(client_of, ann, ben, cy):
    invitation = client_of(ann).post("/games/new/", FORM | {"seats": 3, "deals": 3}).url
    assert "3 deals at once" in client_of(ben).get(invitation).text
    assert Game.objects.count() == 1

    for user in (ben, cy):
        client_of(user).post(f"{invitation}join/")

    first, second, third = deals = Game.objects.order_by("deal_number")
    one, two, three = names(first)
    assert first.get_absolute_url() == invitation
    assert (names(second), names(third)) == ([two, three, one], [three, one, two])
    assert {(deal.status, deal.match_id, deal.pace) for deal in deals} == {
        ("playing", first.pk, "3d")
    }
    assert len({deal.deck for deal in Deal.objects.all()}) == 3


def test_bots_keep_their_names_and_skill_in_every_deal(ann):
    deals = begin_match(ann, bot_count=2, strength="veteran")

    company = [{(seat.name, seat.strength) for seat in read(deal).seats} for deal in deals]
    assert company[0] == company[1] == company[2]


def test_a_request_that_names_no_deals_gets_one(client_of, ann):
    client_of(ann).post("/games/new/", FORM | {"bots": 1})

    assert not Match.objects.exists()


@pytest.mark.parametrize(
    ("choice", "why"),
    [
        ({"seats": 6, "pack": 52}, "for 5 seats at most"),
        ({"pace": "30s"}, "played over days"),
        ({"deals": 2}, "2 is not one of the available choices"),
    ],
)
def test_a_match_is_slow_and_for_up_to_five(client_of, ann, choice, why):
    page = client_of(ann).post("/games/new/", FORM | {"deals": 3} | choice)

    assert why in page.text
    assert not Game.objects.exists()


@pytest.mark.parametrize("kind", ["now", "bots"])
def test_the_hidden_choice_of_deals_is_ignored_by_the_other_kinds(client_of, ann, kind):
    client_of(ann).post("/games/new/", FORM | {"deals": 3, "kind": kind})

    assert Game.objects.get().deal_count == 1


def test_three_are_offered_first_where_a_table_can_have_them(client_of, ann):
    client = client_of(ann)

    assert offered_first(client) == offered_first(client, "?listed=on") == "3"
    assert offered_first(client, "?seats=6") == "1"


def test_a_profile_invites_to_three_and_a_request_that_names_none_to_one(client_of, ann, ben, cy):
    begin(ann, ben, cy)
    assert re.search(r'name="deals"\s+value="3"', client_of(ann).get("/players/Ben/").text)

    client_of(ann).post("/players/Ben/invite/", {"deals": 3})
    client_of(ann).post("/players/Cy/invite/")

    assert [user.invitations.get().game.deal_count for user in (ben, cy)] == [3, 1]


def test_a_rematch_waits_for_the_last_deal_and_is_one_from_whichever_deal(ann, ben):
    first, second, third = begin_match(ann, ben, deck=short_deck())
    play_rightly(first)
    with pytest.raises(Refused, match="finished game"):
        rematches.rematch(first.pk, ann)
    play_rightly(second)
    play_rightly(third)

    asked, accepted = rematches.rematch(third.pk, ann), rematches.rematch(second.pk, ben)

    assert asked == accepted == Game.objects.get(follows=first)
    assert [names(deal) for deal in read(asked).game.all_deals().order_by("deal_number")] == [
        ["Ben", "Ann"],
        ["Ann", "Ben"],
        ["Ben", "Ann"],
    ]


def test_a_match_is_one_table_toward_a_players_limit(monkeypatch, ann, ben):
    monkeypatch.setattr(seating, "MAX_OPEN_TABLES", 2)
    begin_match(ann, ben)
    begin_match(ann, ben)

    with pytest.raises(Refused, match="2 tables already"):
        begin(ann, ben)


def test_a_guests_match_with_bots_is_deleted_with_them(guest):
    begin_match(guest, bot_count=1)

    guests.delete(guest.pk)

    assert not Game.objects.exists()
    assert not Match.objects.exists()
