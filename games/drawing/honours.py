"""What the log of a finished game knows about its players."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.referee import judge

from .review import Fate, Review


@dataclass(frozen=True)
class Honour:
    title: str
    seats: list[int]  # who share it
    deed: str
    at: int | None = None  # where the replay shows it
    link_label: str = ""  # for screen readers, of the link to that


def honours(review: Review) -> list[Honour]:
    found = (_sharpest_eye(review), _longest_run(review), _slyest_hand(review))
    return [honour for honour in found if honour]


def _sharpest_eye(review: Review) -> Honour | None:
    calls = Counter({seat: tally.right_calls for seat, tally in enumerate(review.tallies())})
    seats, best = _leaders(calls)
    if not best:
        return None
    deed = ngettext("%(count)d right call", "%(count)d right calls", best) % {"count": best}
    return Honour(_("Sharpest eye"), seats, deed)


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
    deed = ngettext("%(count)d card in one turn", "%(count)d cards in one turn", best)
    return Honour(
        _("Longest run"), seats, deed % {"count": best}, began[seats[0]], _("See it: longest run")
    )


def _slyest_hand(review: Review) -> Honour | None:
    missed = [slip for slip in review.slips if slip.fate == Fate.MISSED]
    seats, best = _leaders(Counter(slip.finding.placement.seat for slip in missed))
    if not best:
        return None
    last = next(slip for slip in reversed(missed) if slip.finding.placement.seat in seats)
    if len(seats) > 1:
        tally = ngettext(
            "%(count)d mistake uncalled each.", "%(count)d mistakes uncalled each.", best
        )
    else:
        tally = ngettext("%(count)d mistake uncalled.", "%(count)d mistakes uncalled.", best)
    deed = " ".join([tally % {"count": best}, last.text])
    return Honour(_("Got away with it"), seats, deed, last.at, _("See it: got away with it"))


def _leaders(counts: Counter[int]) -> tuple[list[int], int]:
    best = max(counts.values(), default=0)
    return sorted(seat for seat, count in counts.items() if count == best), best
