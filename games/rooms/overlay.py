"""What a table in one room shows of its evening: the score so far, and the screens."""

from django.conf import settings
from django.utils.safestring import SafeString

from games.models import Evening, Game, Seat, Status
from games.play.results import Result
from games.play.table import Table
from games.table.engine import draw, url
from games.table.frames import Frames
from games.table.signals import Overlay


class Screens:
    """An evening's screens and its code, for `rooms/screens.jinja`, which only the host sees."""

    def __init__(self, game: Game, evening: Evening) -> None:
        self.game_id = game.pk
        self.code, self.code_ends_at = evening.live_code, evening.code_ends_at
        self.address = (settings.SITE_URL + url("screen")).partition("://")[2].rstrip("/")
        self.added = dict(evening.screens.order_by("pk").values_list("pk", "added_at"))

    @classmethod
    def of(cls, game: Game) -> "Screens | None":
        return cls(game, game.evening) if game.evening and not Evening.is_over_after(game) else None

    @property
    def drawn(self) -> SafeString:
        return draw("rooms/screens.jinja", screens=self)


def overlay(table: Table, **kwargs: object) -> Overlay | None:
    game = table.game
    if game.evening_id is None:
        return None
    context = {
        "screens": Screens.of(game),
        "score": None if table.is_playing else _score_at(game),
        "new_host": _new_host(table),
    }
    return Overlay("rooms/table.jinja", context)


def for_a_screen(frames: Frames) -> SafeString:
    """What a shared screen shows: a watcher's table or, until the game begins, its invitation."""
    if frames.game.status == Status.WAITING:
        return frames.draw(None, "rooms/on_a_screen.jinja")
    return frames.for_user(None)


def _score_at(game: Game) -> Result | None:
    """The result of the evening's games up to this one, once that says more than its own."""
    placed = Seat.objects.filter(game__evening=game.evening_id or 0, place__isnull=False)
    result = Result(
        placed.filter(game__created_at__lte=game.created_at).select_related("game", "user")
    )
    return None if result.deals in ([], [game]) else result


def _new_host(table: Table) -> Seat | None:
    """Who hosts this game of an evening, if somebody else hosted the last."""
    game = table.game
    if all(seat.has_played for seat in table.seats) or not game.follows:
        return None
    return table.seat_of(game.host_id) if game.follows.host_id != game.host_id else None
