"""Games brought to the point at which a notice is due."""

import html
import re

from games.models import Notice
from games.table import presence
from tests.support.tables import begin, do, stack


def look(game, *users):
    game.refresh_from_db()
    for user in users:
        presence.note_seen(game.seats.get(user=user), game.version)


def seen_game(*players, **setup):
    """A game whose deal everyone has seen. The first player's first card is a harmless one."""
    hands = ["7H", "7S", "7D"][: len(players)]
    game = begin(*players, deck=stack("3C", *hands), **setup)
    look(game, *players)
    return game


def turn_of(player, *, after, **setup):
    """A game in which one player has just passed the turn to the other."""
    game = seen_game(after, player, **setup)
    do(game, after, "lift", "own")
    return game


def zouave(victim, caller, *others, **setup):
    """A game in which the victim has neglected the table, and been called."""
    hands = ["4H", "7S", "7D"][: 2 + len(others)]
    game = begin(victim, caller, *others, deck=stack("3C", *hands), **setup)
    do(game, victim, "lift", "own")
    look(game, victim, caller, *others)
    do(game, caller, "call")
    return game


def kinds_waiting():
    return set(Notice.objects.values_list("kind", flat=True))


def headlines(page):
    """Of the news on a home page."""
    found = re.findall(r'<li id="news-\d+">.*?<strong>(.*?)</strong>', page.text, re.DOTALL)
    return [html.unescape(headline) for headline in found]


def got_it(page):
    """What the page's "Got it" sends."""
    return {"seen": re.search(r'id="got-it"\sname="seen"\svalue="(.*?)"', page.text)[1]}
