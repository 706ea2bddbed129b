"""What the logs of a finished game's deals know about its players."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Actor, Seat
from games.rules.referee import judge

from .engine import url
from .review import Fate, Review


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
        if slip.fate == Fate.MISSED and not slip.by_clock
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
