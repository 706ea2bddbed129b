"""What the log of a finished game knows about its players."""

from collections import Counter
from dataclasses import dataclass

from django.template.defaultfilters import pluralize

from games.rules.referee import judge

from .review import Review


@dataclass(frozen=True)
class Honour:
    title: str
    seats: list[int]  # who share it
    deed: str
    at: int | None = None  # where the replay shows it


def honours(review: Review) -> list[Honour]:
    found = (_sharpest_eye(review), _longest_run(review), _slyest_hand(review))
    return [honour for honour in found if honour]


def _sharpest_eye(review: Review) -> Honour | None:
    calls = Counter({seat: tally.right_calls for seat, tally in enumerate(review.tallies())})
    seats, best = _leaders(calls)
    return Honour("Sharpest eye", seats, f"{best} right call{pluralize(best)}") if best else None


def _longest_run(review: Review) -> Honour | None:
    """Cards shed in one turn, none of them wrongly."""
    runs: Counter[int] = Counter()
    began = {}
    for placements in (moment.position.open for moment in review.moments):
        shed = [placement for placement in placements if placement.on.kind != "own"]
        if shed and len(shed) > runs[shed[0].seat] and not any(map(judge, shed)):
            runs[shed[0].seat], began[shed[0].seat] = len(shed), shed[0].number
    seats, best = _leaders(runs)
    if best < 2:
        return None
    return Honour("Longest run", seats, f"{best} cards in one turn", began[seats[0]])


def _slyest_hand(review: Review) -> Honour | None:
    missed = [slip for slip in review.slips if slip.fate == "missed"]
    seats, best = _leaders(Counter(slip.finding.placement.seat for slip in missed))
    if not best:
        return None
    last = next(slip for slip in reversed(missed) if slip.finding.placement.seat in seats)
    each = " each" if len(seats) > 1 else ""
    deed = f"{best} mistake{pluralize(best)} uncalled{each}. {last.text}"
    return Honour("Got away with it", seats, deed, last.at)


def _leaders(counts: Counter[int]) -> tuple[list[int], int]:
    best = max(counts.values(), default=0)
    return sorted(seat for seat, count in counts.items() if count == best), best
