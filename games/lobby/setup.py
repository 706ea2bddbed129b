"""A table's settings in words: the line that says how it is set, and how long it may last."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from games import words
from games.models import Game, Pace, Status
from games.play.table import Table
from games.rules.cards import max_seats

PACES = {
    Pace.NONE: gettext_lazy("no clock"),
    Pace.LIVE: gettext_lazy("30 seconds a turn"),
    Pace.DAY: gettext_lazy("1 day a turn"),
    Pace.THREE_DAYS: gettext_lazy("3 days a turn"),
    Pace.WEEK: gettext_lazy("7 days a turn"),
}

# The median turns in a game without mistakes, by deck size, for 2 seats, 3 seats and so on.
# `python -m benchmarks.lengths` measures them.
TURNS = {
    52: [68, 57, 50, 46, 42, 41, 40, 40, 39, 39, 39, 40, 40, 40, 42, 42],
    40: [35, 30, 27, 26, 25, 25, 25, 25, 26, 26, 26, 27],
    28: [14, 13, 13, 13, 14, 15, 16, 16],
}


def draw_setup(game: Game) -> SafeString:
    return escape(" · ".join(_labels(game)))


def describe_terms(table: Table) -> str:
    """What someone needs to know before they take a seat."""
    game = table.game
    return " · ".join([*_deals(game), str(PACES[Pace(game.pace)]), *_rating(table)])


def describe_plan(game: Game, bot_count: int) -> str:
    """A table that is about to be opened."""
    is_alone = bot_count == game.seat_count - 1
    bots = ngettext("%(count)d bot", "%(count)d bots", bot_count) % {"count": bot_count}
    labels = [
        *_deals(game),
        *([bots] if bot_count else []),
        _cards(game),
        _("no deadline") if is_alone else str(PACES[Pace(game.pace)]),
    ]
    if game.snap and not (game.glance and game.snap == Game.Snap.FIVE):
        labels.append(seconds_a_card(game.snap))
    if game.listed:
        labels.append(_("anyone can watch") if is_alone else _("anyone can join"))
    return " · ".join(labels)


def seconds_a_card(seconds: int) -> str:
    label = ngettext("%(count)d second a card", "%(count)d seconds a card", seconds)
    return label % {"count": seconds}


def _labels(game: Game) -> Iterator[str]:
    if game.stake:
        yield game.stake
    yield from _deals(game)
    yield _cards(game)
    if day := game.daily_id:
        label = (
            _("practice of the deal of %(day)s") if game.is_practice else _("the deal of %(day)s")
        )
        yield label % {"day": words.day_and_month(day)}
    else:
        yield str(PACES[Pace(game.pace)])
    if game.glance:
        yield _("one look at each turn")
    if game.snap:
        yield seconds_a_card(game.snap)
    if not day:
        yield _openness(game)
    if game.listed:
        yield from _rating(Table(game, list(game.seats.all())))


def _deals(game: Game) -> Iterator[str]:
    if game.deal_count > 1:
        yield game.get_deal_count_display()


def _cards(game: Game) -> str:
    return ngettext("%(count)d card", "%(count)d cards", game.deck_size) % {"count": game.deck_size}


def _openness(game: Game) -> str:
    is_waiting = game.status == Status.WAITING
    if game.listed:
        # A rematch keeps its seats for those who played.
        return _("anyone can join") if is_waiting and not game.follows_id else _("anyone can watch")
    if game.circle_id:
        return _("in a circle")
    return _("by invitation") if is_waiting else pgettext("a table", "private")


def _rating(table: Table) -> Iterator[str]:
    game = table.game
    if table.has_extra_time:
        yield _("not rated, since a player has extra time")
    elif game.is_wholly_over:
        if game.all_deals().filter(rated__in=[Game.Rated.DUE, Game.Rated.COUNTED]).exists():
            yield pgettext("a table", "rated")
    elif table.is_for_rating:
        is_sure = game.started_at or game.is_a_search
        yield pgettext("a table", "rated") if is_sure else _("rated unless bots join")


def describe_length(deck_size: int, seats: int, pace: Pace | None) -> str:
    """The length of game that a pack makes. A game with no deadline has no pace."""
    if seats > max_seats(deck_size):
        return ngettext(
            "too few cards for %(seats)d seat", "too few cards for %(seats)d seats", seats
        ) % {"seats": seats}
    turns = TURNS[deck_size][seats - 2]
    if pace is None:
        return ngettext("about %(turns)d turn", "about %(turns)d turns", turns) % {"turns": turns}
    longest = pace.duration * turns
    if pace == Pace.LIVE:
        minutes = round(longest / timedelta(minutes=1))
        return ngettext(
            "about %(turns)d turns, up to %(minutes)d minute",
            "about %(turns)d turns, up to %(minutes)d minutes",
            minutes,
        ) % {"turns": turns, "minutes": minutes}
    return ngettext(
        "about %(turns)d turns, up to %(days)d day",
        "about %(turns)d turns, up to %(days)d days",
        longest.days,
    ) % {"turns": turns, "days": longest.days}
