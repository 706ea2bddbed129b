"""What a table in one room shows of its evening: the score so far, and the screens."""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.models import Evening, Fate, Game, Seat
from games.play.results import Result
from games.play.table import Table
from games.table.engine import draw, url
from games.table.sitters import portrait_of


@dataclass(frozen=True)
class Entry:
    name: str
    portrait: str
    beaten: int  # rivals, over the evening
    leads: bool


@dataclass(frozen=True)
class Score:
    games: int
    entries: list[Entry]  # the best first


@dataclass(frozen=True)
class Screens:
    """For `rooms/screens.jinja`, which only the host sees."""

    game_id: str
    address: str  # at which the code is typed
    code: str
    code_ends_at: datetime | None
    added: dict[int, datetime]  # when, by each screen's id

    @classmethod
    def of(cls, game: Game) -> "Screens | None":
        evening = game.evening
        if evening is None or Evening.is_over_after(game):
            return None
        added = dict(evening.screens.order_by("pk").values_list("pk", "added_at"))
        address = (settings.SITE_URL + url("screen")).partition("://")[2].rstrip("/")
        return cls(game.pk, address, evening.live_code, evening.code_ends_at, added)

    @property
    def drawn(self) -> SafeString:
        return draw("rooms/screens.jinja", screens=self)


def score_at(game: Game) -> Score | None:
    """Of the evening's games up to this one, once that says more than this one's own result."""
    if game.evening_id is None:
        return None
    placed = Seat.objects.filter(game__evening=game.evening_id, place__isnull=False)
    result = Result(
        placed.filter(game__created_at__lte=game.created_at).select_related("game", "user")
    )
    if result.deals in ([], [game]):
        return None
    entries = [
        Entry(one.seat.name, portrait_of(one.seat), one.points, one.fate == Fate.WON)
        for one in result.finishes
    ]
    return Score(len(result.deals), entries)


def new_host(table: Table) -> Seat | None:
    """Who hosts this game of an evening, if somebody else hosted the last."""
    game = table.game
    if not (game.evening_id and game.follows):
        return None
    return table.seat_of(game.host_id) if game.follows.host_id != game.host_id else None


def tell_of_host(host: Seat | None, viewer: Seat | None) -> str:
    if host is None:
        return ""
    if host == viewer:
        return _("You are the host now.")
    return _("%(name)s is the host now.") % {"name": host}
