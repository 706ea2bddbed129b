"""The end of a game: who won, the honours, and what the viewer can do next."""

from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _

from games.models import Circle, Run, Seat
from games.state.table import Table

from .engine import url
from .honours import Honour, honours
from .rematch import Rematch
from .review import Review
from .scores import RunEnding
from .sitters import portrait_of


@dataclass(frozen=True)
class InCircle:
    """How a viewer and a table stand with the table's circle."""

    is_member: bool
    rematch_counts: bool | None  # None unless it is a circle's finished game, or its rematch


@dataclass(frozen=True)
class Finisher:
    name: str
    portrait: str
    is_viewer: bool
    left: bool

    @property
    def name_or_you(self) -> str:
        return _("You") if self.is_viewer else self.name


@dataclass(frozen=True)
class Award:
    honour: Honour
    names: list[str]
    replay: str  # the address of its moment, if it has one


@dataclass(frozen=True)
class Button:
    label: str
    address: str
    id: str = ""
    posts: bool = False  # or it is a link
    primary: bool = False


@dataclass(frozen=True)
class Ending:
    """For `table/ending.jinja`."""

    order: list[Finisher]  # from the winner down; empty if the game was voided
    buttons: list[Button]
    challenger: str  # who has asked the viewer for a rematch
    rematch_would_not_count: bool
    awards: list[Award]
    of_run: RunEnding | None  # which takes the place of the podium and the buttons

    @property
    def fate(self) -> Literal["void", "won", "lost", "seen"]:
        if not self.order:
            return "void"
        if self.order[0].is_viewer:
            return "won"
        return "lost" if self.order[-1].is_viewer else "seen"


class Outcome:
    """What all viewers' endings share. It makes its queries when it is created."""

    def __init__(self, table: Table) -> None:
        self.table, self.game = table, table.game
        self.rematch = Rematch.of(self.game)
        self.honours = honours(Review(table)) if table.view.order else []
        self.began_a_circle = Circle.objects.filter(origin=self.game).exists()
        self.of_run = self._of_run()

    def ending(self, seat: Seat | None, circle: InCircle) -> Ending:
        rematch = self.rematch
        players = [
            Finisher(one.name, portrait_of(one), one == seat, one.left and not one.is_bot)
            for one in self.table.seats
        ]
        challenger = str(rematch.game.host) if seat and rematch and rematch.waits_for(seat) else ""
        may_rematch = bool(challenger or (seat and not rematch))
        replay = Button(_("See every mistake"), url("replay", self.game.pk) + "#sheet")
        buttons = (self._next_step(seat), replay, self._to_circle(seat, circle))
        return Ending(
            order=[players[number] for number in self.table.view.order or ()],
            buttons=[button for button in buttons if button],
            challenger=challenger,
            rematch_would_not_count=may_rematch and circle.rematch_counts is False,
            awards=[self._award(honour, players) for honour in self.honours],
            of_run=self.of_run if seat else None,
        )

    def _of_run(self) -> RunEnding | None:
        if self.game.daily_id is None or self.game.void:
            return None
        run = Run.objects.finished().filter(game=self.game).select_related("user", "game").first()
        return RunEnding.of(run) if run else None

    def _award(self, honour: Honour, players: list[Finisher]) -> Award:
        replay = f"{url('replay', self.game.pk)}?at={honour.at}" if honour.at else ""
        return Award(honour, [players[number].name_or_you for number in honour.seats], replay)

    def _next_step(self, seat: Seat | None) -> Button | None:
        game, rematch = self.game, self.rematch
        if game.daily_id:
            return Button(
                _("See the ranking"), url("daily", game.daily_id), "ranking", primary=True
            )
        if seat is None:
            return None
        if rematch is None or rematch.waits_for(seat):
            address = url("join", rematch.game.pk) if rematch else url("rematch", game.pk)
            return Button(_("Rematch"), address, "rematch", posts=True, primary=True)
        if seat.user_id in rematch.seated:
            address = url("table", rematch.game.pk)
            return Button(_("Go to the rematch"), address, "to-rematch", primary=True)
        return Button(_("New table"), url("new_table"), "another", primary=True)

    def _to_circle(self, seat: Seat | None, circle: InCircle) -> Button | None:
        address = url("circle_of_table", self.game.pk)
        if circle.is_member:
            return Button(_("To the circle"), address, "to-circle")
        if seat and not self.game.circle_id and len(self.table.user_ids) > 1:
            label = _("To our circle") if self.began_a_circle else _("Make us a circle")
            return Button(label, address, "make-circle", posts=True)
        return None
