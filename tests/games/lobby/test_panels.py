"""What the panels round a table say and offer is true for whoever sees them."""

import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.circles import members, rounds
from games.lobby import seating
from games.table import presence
from tests.support.site import attribute
from tests.support.tables import begin, do, open_table, play_rightly, read


def test_a_player_who_is_out_is_not_offered_leave(client_of, ann, ben, cy):
    game = begin(ann, ben, cy)
    address = game.get_absolute_url()
    before = {user: client_of(user).get(address).text for user in (ann, ben, cy)}

    table = play_rightly(game, until=lambda table: table.position.out)

    out, still_in = table.seats[table.position.out[0]].user, table.to_play.user
    assertContains(client_of(still_in).get(address), "Leave the game")
    assertNotContains(page := client_of(out).get(address), "Leave the game")
    assert attribute(page.text, "seating") != attribute(before[out], "seating")  # an open page asks
    assertRedirects(client_of(out).get(f"{address}leave/"), address)


def test_only_a_member_is_offered_the_way_to_the_circle(client_of, ann, ben):
    circle = members.create(ann, "Us")
    members.join(circle, ben)
    rounds.deal(circle, ann, 1)
    do(game := circle.games.get(), ann, "leave")

    members.remove(circle, ann, ben)

    pages = [client_of(user).get(game.get_absolute_url()).text for user in (ann, ben)]
    assert [len(re.findall(f"/games/{game.pk}/circle/", page)) for page in pages] == [2, 0]


def ratings_in(page):
    return re.findall(
        r"(?:anyone can \w+|by invitation|private) · (rated(?: unless bots join)?)", page.text
    )


@pytest.mark.parametrize(
    ("setup", "said"),
    [
        ({"listed": True}, ["rated unless bots join"]),
        ({"listed": True, "bot_count": 1}, []),
        ({}, []),
    ],
)
def test_a_waiting_table_says_whether_it_is_rated(client_of, ann, ben, setup, said):
    game = open_table(ann, seats=3, **setup)

    assert ratings_in(client_of(ann).get(game.get_absolute_url())) == said
    terms = re.search(r'id="terms">(.*?)<', client_of(ben).get(game.get_absolute_url()).text)[1]
    assert terms.split(" · ") == ["3 days a turn", *said]
    assert ratings_in(client_of(ann).get("/")) == ratings_in(client_of(ben).get("/")) == said


def test_a_game_is_called_rated_only_while_it_can_count_or_once_it_has(client, ann, ben):
    playing, played, unplayed = (begin(ann, ben, listed=True) for _ in range(3))
    play_rightly(played)
    do(unplayed, ann, "leave")
    filled = open_table(ann, listed=True)
    seating.start(filled.pk, ann, fill=True)

    pages = [client.get(f"/games/{game.pk}/about/") for game in (playing, played, unplayed, filled)]

    assert [ratings_in(page) for page in pages] == [["rated"], ["rated"], [], []]


def test_a_full_live_table_names_whom_it_waits_for(time, client_of, ann, ben, cy):
    game = open_table(ann, seats=3, pace="30s")
    seating.join(game.pk, ben)
    time.passes(minutes=2)
    seating.join(game.pk, cy)

    assertContains(client_of(cy).get(game.get_absolute_url()), "Waiting for Ann and Ben to be here")
    assertContains(client_of(ben).get(game.get_absolute_url()), "Waiting for Ann to be here")


def test_staying_at_a_table_does_not_redraw_it(ann, ben):
    games = [open_table(ann, pace="30s"), open_table(ann), begin(ann, ben, pace="30s")]
    before = [read(game).game.revision for game in games]

    presence.note_watching([seat.pk for seat in ann.seats.all()], watching=True)

    assert [read(game).game.revision for game in games] == before


@pytest.mark.parametrize(
    ("url", "is_local"),
    [
        ("http://127.0.0.1:8000", True),
        ("http://localhost", True),
        ("http://[::1]:8000", True),
        ("http://192.168.1.20:8000", False),
        ("https://cards.example.org", False),
    ],
)
def test_an_invitation_that_no_other_device_can_open_says_so(
    client_of, settings, ann, url, is_local
):
    settings.SITE_URL = url

    pages = [
        client_of(ann).get(place.get_absolute_url()).text
        for place in (open_table(ann), members.create(ann, "Us"))
    ]

    assert [page.count("only on this computer") for page in pages] == (
        [2, 1] if is_local else [0, 0]
    )
