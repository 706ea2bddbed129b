"""One game of every kind. A new kind joins every test that takes `any_game` by a line in KINDS.

Where there are two people, the first card is a 4 that belongs on the table's 3."""

from datetime import timedelta
from typing import NamedTuple

from games.circles import members, rounds, seasons
from games.daily import runs
from games.lobby import finding, seating
from games.models import Game

from .tables import GLANCE, begin, gather, read, rigged, stack, store_a_short_deal

DECK = stack("3C", "4H", "7S")


def in_one_room(ann, ben):
    game = gather(ann, ben, deck_size=len(DECK))
    with rigged(DECK):
        seating.start(game.pk, ann, fill=False)
    return game


def in_a_circle(ann, ben):
    circle = members.create(ann, "The Family")
    members.join(circle, ben)
    with rigged(DECK):
        rounds.deal(circle, ann, 1)
    return circle.games.get()


def as_a_final(ann, ben):
    """Of a season whose rounds are left out, so that the two have no other game."""
    circle = members.create(ann, "The Club", season_rounds=1)
    members.join(circle, ben)
    season = circle.seasons.create(number=1, length=1, dealt=1)
    with rigged(DECK):
        return seasons.deal_final(season, [ann.pk, ben.pk])


def with_a_stranger(ann, ben):
    finding.find(ben)
    with rigged(DECK):
        return finding.find(ann)


def as_a_run(ann, ben):
    return runs.begin_or_resume(ann, store_a_short_deal(ann.today).date).game


def as_practice(ann, ben):
    return runs.begin_or_resume_practice(
        ann, store_a_short_deal(ann.today - timedelta(days=5)).date
    )


KINDS = {
    "at leisure": lambda ann, ben: begin(ann, ben, deck=DECK),
    "at a glance": lambda ann, ben: begin(ann, ben, deck=DECK, **GLANCE),
    "live": lambda ann, ben: begin(ann, ben, deck=DECK, pace="30s"),
    "in one room": in_one_room,
    "in a match": lambda ann, ben: begin(ann, ben, deck=DECK, deal_count=3),
    "with a stranger": with_a_stranger,
    "in a circle": in_a_circle,
    "as a final": as_a_final,
    "as a run": as_a_run,
    "as practice": as_practice,
}


class AnyGame(NamedTuple):
    game: Game
    player: object  # who plays first
    rival: object  # None against bots


def set_up(kind, ann, ben):
    table = read(KINDS[kind](ann, ben))
    return AnyGame(table.game, table.seats[0].user, table.seats[1].user)
