import re

import pytest
from pytest_django.asserts import assertContains

from games.models import Game

# What the page sends if nothing is touched.
UNTOUCHED = {"seats": 2, "pace": "3d", "glance": "on", "snap": 0, "pack": "", "bots": 0}


def made():
    game = Game.objects.get()
    bots = game.seats.filter(user=None).count()
    return (game.status, bots, game.deck_size, game.pace, game.glance, game.snap, game.listed)


def checked(page):
    return dict(re.findall(r'name="(\w+)"\s+value="(\w*)"[^>]*\schecked', page))


@pytest.mark.parametrize(
    ("chosen", "table", "forecast"),
    [
        (
            {"kind": "days"},
            ("waiting", 0, 28, "3d", True, 5, False),
            "28 cards · 3 days a turn",
        ),
        (
            {"kind": "days", "pace": "7d", "glance": "", "bots": 1},
            ("playing", 1, 28, "7d", False, 0, False),
            "1 bot · 28 cards · no deadline",
        ),
        (
            {"kind": "now", "seats": 4, "pace": "7d", "listed": "on", "snap": 3, "bots": 1},
            ("waiting", 1, 52, "30s", False, 3, True),
            "1 bot · 52 cards · 30 seconds a turn · 3 seconds a card · anyone can join",
        ),
        (
            {"kind": "bots", "seats": 3, "listed": "on", "bots": 99},
            ("playing", 2, 28, "30s", False, 0, False),
            "2 bots · 28 cards · no deadline",
        ),
        (
            {"kind": "bots", "seats": 17},
            ("playing", 16, 52, "30s", False, 0, False),
            "16 bots · 52 cards · no deadline",
        ),
        (
            {"pace": "30s"},
            ("waiting", 0, 52, "30s", False, 0, False),
            "52 cards · 30 seconds a turn",
        ),
    ],
)
def test_the_table_that_is_forecast_is_the_one_made(client_of, ann, chosen, table, forecast):
    client, sent = client_of(ann), UNTOUCHED | chosen

    assertContains(client.get("/games/new/", sent, headers={"HX-Request": "true"}), f">{forecast}<")
    assert not Game.objects.exists()

    client.post("/games/new/", sent)
    assert made() == table


def test_an_error_unfolds_more_and_keeps_every_choice(client_of, ann):
    chosen = {"kind": "now", "pace": "7d", "snap": "10", "pack": "28", "strength": "veteran"}

    page = (
        client_of(ann).post("/games/new/", UNTOUCHED | chosen | {"seats": 12, "clock": "on"}).text
    )

    assert re.search(r'<details id="more"\s+open', page)
    assert checked(page) == chosen
    assert 'name="seats" value="12"' in page


@pytest.mark.parametrize(
    ("query", "kind", "seats", "is_unfolded"),
    [
        ("", "days", 2, False),
        ("kind=bots", "bots", 3, False),
        ("kind=other&seats=4", "days", 4, False),
        ("pace=30s", "now", 2, True),
        ("listed=on", "days", 2, True),
    ],
)
def test_a_link_can_make_choices(client_of, ann, query, kind, seats, is_unfolded):
    page = client_of(ann).get(f"/games/new/?{query}").text

    assert checked(page)["kind"] == kind
    assert f'name="seats" value="{seats}"' in page
    assert bool(re.search(r'<details id="more"\s+open', page)) == is_unfolded
