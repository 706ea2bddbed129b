"""The end of a game: who won, the honours, and what the viewer can do next."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Actor, Game, Seat, Status
from games.play.results import Result
from games.play.review import Review, SlipFate
from games.play.table import Table
from games.rules.referee import judge

from .engine import url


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


@dataclass(frozen=True)
class Honour:
    title: str
    seats: list[Seat]  # who share it
    deed: str
    replay: str = ""  # the address of its moment
    link_label: str = ""  # for screen readers, of the link to that


@dataclass(frozen=True)
class Feat:
    """Something that one player did in one deal."""

    seat: Seat
    count: int
    at: int = 0  # where the replay shows it
    text: str = ""

    @property
    def replay(self) -> str:
        return f"{url('replay', self.seat.game_id)}?at={self.at}"


class Ending:
    """What `table/ending.jinja` shows all viewers. It makes its queries when it is created."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.deals_to_go = len(table.other_deals_in_play)
        # While other deals go on, the ending is of this one alone.
        self.result = Result(table.seats if self.deals_to_go else table.all_seats)
        self.winners = self.result.winners or [one.seat for one in self.result.finishes]  # a tie
        self.losers = [] if self.deals_to_go else self.result.zouaved
        self.honours = honours([Review(each) for each in self._tables_that_count()])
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

    def has_rivals_left(self, seat: Seat) -> bool:
        return seat.user_id in self._with_rivals or any(one.is_bot for one in self._table.seats)

    @property
    def had_too_few_to_rate(self) -> bool:
        return self._table.is_for_rating and self._table.game.rated == Game.Rated.NO

    def _tables_that_count(self) -> list[Table]:
        deals = [deal for deal in self.result.deals if self.result.finishes and not deal.void]
        return [
            self._table if deal == self._table.game else Table(deal, list(deal.seats.all()))
            for deal in deals
        ]


def honours(reviews: Sequence[Review]) -> list[Honour]:
    found = (_sharpest_eye(reviews), _longest_run(reviews), _slyest_hand(reviews))
    return [honour for honour in found if honour]


def _sharpest_eye(reviews: Sequence[Review]) -> Honour | None:
    seats, best = _leaders(
        [
            Feat(seat, tally.right_calls)
            for review in reviews
            for seat, tally in zip(review.table.seats, review.tallies(), strict=True)
        ]
    )
    if not best:
        return None
    deed = ngettext("%(count)d right call", "%(count)d right calls", best) % {"count": best}
    return Honour(_("Sharpest eye"), seats, deed)


def _longest_run(reviews: Sequence[Review]) -> Honour | None:
    runs = [run for review in reviews for run in _runs(review)]
    best = max((run.count for run in runs), default=0)
    if best < 2:
        return None
    longest = [run for run in runs if run.count == best]
    seats = list({run.seat.occupant: run.seat for run in longest}.values())
    deed = ngettext("%(count)d card in one turn", "%(count)d cards in one turn", best)
    return Honour(
        _("Longest run"), seats, deed % {"count": best}, longest[0].replay, _("See it: longest run")
    )


def _runs(review: Review) -> Iterator[Feat]:
    """Cards shed in one turn, none of them wrongly, and none by a stand-in."""
    for placements in (moment.position.open for moment in review.moments):
        shed = [placement for placement in placements if placement.on.kind != "own"]
        if shed and not any(judge(one) or review.actor_of(one) == Actor.STAND_IN for one in shed):
            yield Feat(review.table.seats[shed[0].seat], len(shed), shed[0].number)


def _slyest_hand(reviews: Sequence[Review]) -> Honour | None:
    missed = [
        Feat(review.table.seats[slip.finding.placement.seat], 1, slip.at, slip.text)
        for review in reviews
        for slip in review.slips
        if slip.fate == SlipFate.MISSED and not slip.by_clock
    ]
    seats, best = _leaders(missed)
    if not best:
        return None
    sharers = {seat.occupant for seat in seats}
    last = next(feat for feat in reversed(missed) if feat.seat.occupant in sharers)
    if len(seats) > 1:
        tally = ngettext(
            "%(count)d mistake uncalled each.", "%(count)d mistakes uncalled each.", best
        )
    else:
        tally = ngettext("%(count)d mistake uncalled.", "%(count)d mistakes uncalled.", best)
    deed = " ".join([tally % {"count": best}, last.text])
    return Honour(_("Got away with it"), seats, deed, last.replay, _("See it: got away with it"))


def _leaders(feats: list[Feat]) -> tuple[list[Seat], int]:
    """Whose feats add up to the most, and how much that is."""
    seats, totals = {feat.seat.occupant: feat.seat for feat in feats}, Counter[object]()
    for feat in feats:
        totals[feat.seat.occupant] += feat.count
    best = max(totals.values(), default=0)
    return [seat for who, seat in seats.items() if totals[who] == best], best
