"""The end of a game: who won, how each played, and what the viewer can do next."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game, Seat, Status
from games.play.figures import Figure, Figures, of_play, placed_rightly
from games.play.results import Result
from games.play.table import Table


@dataclass(frozen=True)
class Rematch:
    """The game that follows a finished one, and its players by id."""

    game: Game
    seated: Collection[int | None]
    awaited: set[int]

    @classmethod
    def of(cls, last: Game) -> "Rematch | None":
        game = Game.objects.filter(follows=last.first_deal_id).select_related("host").first()
        if not game:
            return None
        seated = set(game.seats.values_list("user", flat=True))
        invited = game.invitations.filter(removed=False).values_list("user", flat=True)
        return cls(game, seated, set(invited) - seated)

    def has_room_for(self, seat: Seat) -> bool:
        is_open_to_all = self.game.status == Status.WAITING and not self.game.keeps_its_seats
        return is_open_to_all or seat.user_id in self.seated


class Ending:
    """What `table/ending.jinja` shows all viewers. It makes its queries when it is created."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.deals_to_go = len(table.other_deals_in_play)
        # While other deals go on, the ending is of this one alone.
        self.result = Result(table.seats if self.deals_to_go else table.all_seats)
        self.winners = self.result.winners or [one.seat for one in self.result.finishes]  # a tie
        self.losers = [] if self.deals_to_go else self.result.zouaved
        self._figures = self._read_figures()
        self.rematch = Rematch.of(table.game)
        self._with_rivals = {pk for pk in table.user_ids if table.invitees_of(pk)}

    def fate_of(self, seat: Seat | None) -> Literal["void", "won", "lost", "seen"]:
        if not self.winners:
            return "void"
        own = seat.occupant if seat else None
        if any(winner.occupant == own for winner in self.winners):
            return "won"
        return "lost" if any(loser.occupant == own for loser in self.losers) else "seen"

    def is_challenged(self, seat: Seat | None) -> bool:
        """Whether a rematch keeps a seat for this player, who has yet to take it."""
        return bool(seat and self.rematch and seat.user_id in self.rematch.awaited)

    def may_ask_for_rematch(self, seat: Seat) -> bool:
        has_company = self._table.has_bots or seat.user_id in self._with_rivals
        return self._table.game.kind.has_rematch and has_company

    def line_of(self, seat: Seat) -> str:
        """How a player played, over all the deals: "caught 2 of 3 · 18 of 18 cards right"."""
        figures, parts = self._figures[seat.occupant], []
        caught = {"caught": figures[Figure.CAUGHT], "count": figures[Figure.MET]}
        if caught["count"] and seat.is_bot:  # no turn is a bot's to check, so it misses none
            parts.append(_("caught %(caught)d") % caught)
        elif caught["count"]:
            parts.append(_("caught %(caught)d of %(count)d") % caught)
        if count := figures[Figure.CARDS]:
            right = ngettext(
                "%(right)d of %(count)d card right", "%(right)d of %(count)d cards right", count
            )
            parts.append(right % {"right": placed_rightly(figures), "count": count})
        return " · ".join(parts)

    def _read_figures(self) -> dict[object, Figures]:
        found: dict[object, Figures] = defaultdict(Figures)
        for deal in self.result.deals:
            if deal.void or not self.result.finishes:
                continue
            seats = [seat for seat in self._table.all_seats if seat.game_id == deal.pk]
            for seat, figures in zip(seats, of_play(deal, seats), strict=True):
                found[seat.occupant] += figures
        return found
