"""How a running game stands, copied onto its row so that a list of games replays none.

The copy is of the last moment that everyone may see, with whoever has gone out since. It is empty
until the game is dealt."""

from enum import StrEnum
from typing import NotRequired, TypedDict

from games.models import Game
from games.rules import Position

from .table import Table


class Happening(StrEnum):
    CATCH = "catch"
    FALSE_CALL = "false call"
    OUT = "out"


class News(TypedDict):
    what: str  # a `Happening`
    seat: int  # who called, or went out
    accused: int | None


class Standing(TypedDict):
    cards: list[int]  # by seat
    out: list[int]
    calls: int  # how many there have been, so that a new one is known
    news: News | None
    # These are never veiled.
    placed: NotRequired[list[int]]  # the seats that have their place, the best first
    left: NotRequired[list[int]]
    away: NotRequired[list[int]]  # and so have a stand-in, until they come back


def copy(table: Table) -> None:
    """Bring the copy up to date, as far as the veil allows. It makes no query."""
    game, seats = table.game, table.seats
    if table.is_playing:
        _copy_play(table)
    placed = sorted(filter(table.place_of, seats), key=lambda seat: table.place_of(seat) or 0)
    game.standing = game.standing | {
        "placed": [seat.number for seat in placed],
        "left": [seat.number for seat in seats if seat.left],
        "away": [seat.number for seat in seats if seat.stand_in and not seat.left],
    }


def _copy_play(table: Table) -> None:
    game = table.game
    if game.veiled_from is None:
        game.standing = _of(table.position, game.standing)
    elif len(out := table.position.out) > len(game.out):
        # The lift that began the veiled turn put them out, which tells nothing of that turn.
        news = News(what=Happening.OUT, seat=out[-1], accused=None)
        game.standing = game.standing | {"out": list(out), "news": news}
    # A ruling is public at once, even if it is made during a veiled turn.
    if _tells_of_one_of(game.standing, table.position.overturned):
        game.standing = game.standing | {"news": None}


def news_in(standing: Standing | None) -> News | None:
    return standing.get("news") if standing else None


def gist(game: Game) -> object:
    """What a list of games, or another deal's tab, tells of a standing."""
    return game.standing and (news_in(game.standing), game.standing.get("left"), leaders(game))


def is_as_dealt(game: Game) -> bool:
    """Then the odd card that early seats were dealt makes nobody the leader."""
    cards = game.standing["cards"]
    return sum(cards) == game.deck_size - 1 and max(cards) - min(cards) <= 1


def leaders(game: Game) -> list[int]:
    """The seats with the fewest cards, of those that are still in. It is empty if all are level."""
    if is_as_dealt(game):
        return []
    cards = {n: count for n, count in enumerate(game.standing["cards"]) if game.is_still_in(n)}
    fewest = [number for number in cards if cards[number] == min(cards.values())]
    return fewest if len(fewest) < len(cards) else []


def _of(position: Position, last: Standing | None) -> Standing:
    news = news_in(last)
    if len(position.out) > (len(last["out"]) if last else 0):
        news = News(what=Happening.OUT, seat=position.out[-1], accused=None)
    elif len(position.calls) > (last["calls"] if last else 0):
        call = position.calls[-1]
        what = Happening.CATCH if call.finding else Happening.FALSE_CALL
        news = News(what=what, seat=call.by, accused=call.accused)
    cards = [position.card_count(seat) for seat in position.seats]
    return Standing(cards=cards, out=list(position.out), calls=len(position.calls), news=news)


def _tells_of_one_of(standing: Standing, calls: frozenset[int]) -> bool:
    news = standing["news"]
    return news is not None and news["what"] != Happening.OUT and standing["calls"] - 1 in calls
