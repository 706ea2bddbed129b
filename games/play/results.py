"""The one answer to "who won?", and its copy on the seats, which is what adds up many games."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games import words
from games.models import Dispute, Fate, Game, Seat
from games.rules import order_at
from games.rules.events import Called

from . import history, signals
from .table import Table

COPIED = (
    *("ended_at", "place", "right_calls", "false_calls", "times_zouaved", "count_at"),
    *("final_place", "fate", "points", "most_points"),
)


class NoResult(TextChoices):
    VOID = "void", gettext_lazy("A moderator voided this game. It has no result.")
    ABANDONED = (
        "abandoned",
        gettext_lazy("Nobody moved for a day, so this game ended with no result."),
    )
    LEFT = "left", gettext_lazy("This deal was left unfinished.")


@dataclass(frozen=True)
class Finish:
    """One player's part in a result."""

    seat: Seat  # their first
    by_deal: list[float | None]  # points, or None where a deal gave them no place
    points: float
    place: int  # ties share one
    fate: str  # a `Fate`, or empty
    left: bool


class Result:
    """Who won a game, or several deals together. A deal gives each player a point for every rival
    whom they beat. Most points wins, and fewest is ZOUAVED. Ties are shared, but nobody wins or
    loses a dead heat. It reads only the places on the seats, so it replays nothing."""

    def __init__(self, seats: Iterable[Seat], so_far: Mapping[Seat, float] | None = None) -> None:
        """Take every seat of every deal, read with its game and its user. A deal that is not over
        gives no points, but for those in `so_far`."""
        self._so_far = so_far or {}
        self._seats = sorted(seats, key=lambda seat: (seat.game.created_at, seat.game.deal_number))
        self.deals: list[Game] = list(dict.fromkeys(seat.game for seat in self._seats))

    @cached_property
    def why_none(self) -> NoResult | None:
        if all(deal.void for deal in self.deals):
            return NoResult.ABANDONED if self.deals[0].was_abandoned else NoResult.VOID
        has_left = all(seat.left for seat in self._seats if not seat.is_bot)
        return NoResult.LEFT if has_left and not self.deals[0].kind.bots_play_on_alone else None

    @cached_property
    def finishes(self) -> list[Finish]:
        """The best first, and equals as they first sat. It is empty if there is no result."""
        players: dict[object, list[Seat]] = defaultdict(list)
        for seat in () if self.why_none else self._seats:
            players[seat.occupant].append(seat)
        totals = [sum(self._points(seat) or 0 for seat in seats) for seats in players.values()]
        found = [
            self._finish(seats, points, totals)
            for seats, points in zip(players.values(), totals, strict=True)
        ]
        return sorted(found, key=lambda finish: finish.place)

    @property
    def most_points(self) -> int:
        """What winning every deal would give."""
        return sum(deal.seat_count - 1 for deal in self.deals if not deal.void)

    @property
    def winners(self) -> list[Seat]:
        return [finish.seat for finish in self.finishes if finish.fate == Fate.WON]

    @property
    def zouaved(self) -> list[Seat]:
        return [finish.seat for finish in self.finishes if finish.fate == Fate.ZOUAVED]

    def finish_of(self, seat: Seat) -> Finish | None:
        return next((one for one in self.finishes if one.seat.occupant == seat.occupant), None)

    def told(self, viewer_id: int | None) -> str:
        """Tell the result in a sentence or two. One deal of several names no loser, since the
        others may yet save them."""
        if len(self.deals) == 1 and self.deals[0].has_several_deals:
            return self._told_of_a_deal(viewer_id)
        if self.why_none:
            return str(self.why_none.label)
        seats = [finish.seat for finish in self.finishes]
        viewer = next((n for n, one in enumerate(seats) if one.belongs_to(viewer_id)), None)
        winners, losers = (list(map(seats.index, some)) for some in (self.winners, self.zouaved))
        return words.shared_result(winners, losers, list(map(str, seats)), viewer)

    def labels(self, seat: Seat | None) -> list[str]:
        """How the player of this seat did, or who won, in a word or two for a list of games."""
        if self.why_none:
            # Translators: A game that a moderator has annulled.
            return [_("Void") if self.why_none is NoResult.VOID else _("No result")]
        if not self.winners:
            return [_("A dead heat")]
        if not (finish := seat and self.finish_of(seat)):
            return [_("%(name)s won") % {"name": winner} for winner in self.winners]
        if finish.fate == Fate.WON:
            return [_("Won") if len(self.winners) == 1 else _("Joint first")]
        if finish.fate == Fate.ZOUAVED:
            return [pgettext("came last", "Zouaved")]
        blanks = {"place": finish.place, "seats": len(self.finishes)}
        return [_("Place %(place)s of %(seats)s") % blanks]

    def _finish(self, seats: list[Seat], points: float, totals: list[float]) -> Finish:
        best, worst = max(totals), min(totals)
        by_deal = {seat.game_id: self._points(seat) for seat in seats}
        return Finish(
            seat=seats[0],
            by_deal=[by_deal.get(deal.pk) for deal in self.deals],
            points=points,
            place=1 + sum(total > points for total in totals),
            fate="" if best == worst else {best: Fate.WON, worst: Fate.ZOUAVED}.get(points, ""),
            left=any(seat.left and not seat.is_bot for seat in seats),
        )

    def _points(self, seat: Seat) -> float | None:
        return self._so_far.get(seat) if seat.place is None else seat.game.seat_count - seat.place

    def _told_of_a_deal(self, viewer_id: int | None) -> str:
        deal, winner = self.deals[0], next(iter(self.winners), None)
        if winner is None:
            sentence = _("A moderator voided deal %(number)d of %(count)d, so it does not count.")
        elif winner.belongs_to(viewer_id):
            sentence = _("You win deal %(number)d of %(count)d.")
        else:
            sentence = _("%(name)s wins deal %(number)d of %(count)d.")
        return sentence % {"name": winner, "number": deal.deal_number, "count": deal.deal_count}


def as_it_stands(table: Table) -> Result:
    """The whole game's result. Any deal that is still being played is cut short."""
    tables = [table, *map(Table, table.game.other_deals())]
    so_far = dict(item for one in tables if one.is_playing for item in _points_so_far(one))
    return Result((seat for one in tables for seat in one.seats), so_far)


def _points_so_far(table: Table) -> Iterator[tuple[Seat, float]]:
    """From the last position with no open placement, so that no misfit scores and nothing veiled
    is told. Equal hands share their places."""
    positions = (moment.position for moment in reversed(history.moments(table.game)))
    settled = replace(next(one for one in positions if not one.open), left=table.position.left)
    worst_first = order_at(settled)[::-1]
    hands = {number: settled.card_count(number) for number in settled.contenders}
    for number, seat in enumerate(table.seats):
        level = [other for other in hands if hands[other] == hands.get(number)] or [number]
        yield seat, fmean(map(worst_first.index, level))


def standing_calls(table: Table) -> list[Called]:
    """The game's calls, less those that a moderator struck."""
    overturns = table.game.disputes.filter(ruling=Dispute.Ruling.OVERTURN)
    struck = table.position.overturned | set(overturns.values_list("call", flat=True))
    return [call for call in table.position.calls if call.number not in struck]


def count_calls(calls: list[Called], seat: int) -> tuple[int, int, int]:
    """A seat's right calls, its false calls, and the times it was Zouaved."""
    made = [call for call in calls if call.by == seat]
    right = sum(call.finding is not None for call in made)
    return right, len(made) - right, sum(call.zouaved == seat for call in calls)


def record(table: Table) -> None:
    """Copy a game's result to its seats: when it ends, and when a ruling changes it."""
    game, order = table.game, table.view.order
    is_first = table.seats[0].ended_at is None
    calls = [] if game.void else standing_calls(table)
    for number, seat in enumerate(table.seats):
        seat.ended_at = game.ended_at
        seat.place = order.index(number) + 1 if order else None
        seat.right_calls, seat.false_calls, seat.times_zouaved = count_calls(calls, number)
        seat.count_at = timezone.now() if game.kind.is_counted and not seat.is_bot else None
    copy_result(table)
    Seat.objects.bulk_update(table.seats, COPIED)
    game.rated = _rated(table)
    signals.recorded.send(Game, table=table, is_first=is_first)


def copy_result(table: Table) -> None:
    """Put the whole game's result on these seats, unsaved, if theirs is the deal that ended it."""
    if not table.game.holds_the_result:
        return
    result = as_it_stands(table)
    for seat in table.seats:
        finish = result.finish_of(seat)
        seat.final_place, seat.fate = (finish.place, finish.fate) if finish else (None, "")
        seat.points, seat.most_points = (finish.points, result.most_points) if finish else (0, 0)


def _rated(table: Table) -> str:
    game = table.game
    if game.rated in (Game.Rated.COUNTED, Game.Rated.REVOKED):
        return Game.Rated.REVOKED if game.void else game.rated
    counts = table.is_for_rating and sum(s.has_played for s in table.seats) > 1
    return Game.Rated.DUE if counts and game.holds_the_result else Game.Rated.NO


def place_told(game: Game, place: int) -> str:
    """Tell a player the place that they have gone out in, while the others play on."""
    if place > 1:
        told = _("You take place %(place)d of %(seats)d.")
        return game.labelled(told % {"place": place, "seats": game.seat_count})
    if game.has_several_deals:
        told = _("You win deal %(number)d of %(count)d.")
        return told % {"number": game.deal_number, "count": game.deal_count}
    return _("You win.")
