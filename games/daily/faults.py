"""The faults of a finished run, as its player is shown them."""

from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import words
from games.models import Run
from games.play import history
from games.play.table import Table
from games.table.playback import Playback

from .deals import PLAYER
from .scoring import Fault, FaultKind, faults

TITLES = {
    FaultKind.MISTAKE: gettext_lazy("Your mistake."),
    FaultKind.FALSE_CALL: gettext_lazy("A false call."),
    FaultKind.MISSED: gettext_lazy("A mistake that you missed."),
}


@dataclass(frozen=True)
class ShownFault:
    title: str
    why: str
    felt: SafeString
    at: int  # where the replay shows it


def shown_faults(run: Run) -> list[ShownFault]:
    table = Table(run.game)
    playback = Playback.at(table, history.moments(table.game), PLAYER)
    return [_show(fault, playback, table.names) for fault in faults(table.moment, PLAYER)]


def _show(fault: Fault, playback: Playback, names: list[str]) -> ShownFault:
    placed = fault.placement
    if fault.finding:
        why = words.explain(fault.finding, names, viewer=PLAYER)
    else:
        why = _("%(name)s made no mistake.") % {"name": names[placed.seat]}
    felt = playback.still(placed, fault.finding)
    return ShownFault(str(TITLES[fault.kind]), why, felt, placed.number + 1)
