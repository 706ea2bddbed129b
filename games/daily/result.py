"""A finished run, as its player is shown it."""

from dataclasses import dataclass

from django.template.defaultfilters import pluralize
from django.utils.dateformat import format as format_date
from django.utils.safestring import SafeString

from games.drawing.playback import Playback
from games.models import Run
from games.state import history
from games.state.table import Table
from games.words import story

from . import faults
from .deals import PLAYER
from .faults import Fault, Kind

TITLES = {
    Kind.MISTAKE: "Your mistake",
    Kind.FALSE_CALL: "A false call",
    Kind.MISSED: "A mistake that you missed",
}
PLACES = {1: "Won", 2: "Came second", 3: "ZOUAVED"}


@dataclass(frozen=True)
class ShownFault:
    title: str
    why: str
    felt: SafeString
    at: int  # where the replay shows it


def shown_faults(run: Run) -> list[ShownFault]:
    table = Table(run.game)
    playback = Playback.at(table, history.moments(table.game), PLAYER)
    return [_show(fault, playback) for fault in faults.faults(table)]


def summary(run: Run) -> str:
    assert run.seconds is not None
    faulted = f"with {run.faults} fault{pluralize(run.faults)}" if run.faults else "without a fault"
    return f"{PLACES[run.place or 0]} {faulted} in {run.seconds // 60}:{run.seconds % 60:02}"


def line_to_share(run: Run, streak: int) -> str:
    """It names no card and no turn."""
    extra_time = ", with extra time" if run.extra_time else ""
    days = f" {streak} days in a row." if streak > 1 else ""
    return f"Zouave, {format_date(run.date, 'j F')}: {summary(run)}{extra_time}.{days}"


def _show(fault: Fault, playback: Playback) -> ShownFault:
    placed, names = fault.placement, playback.names
    if fault.finding:
        why = story.explain(fault.finding, names)
    else:
        why = f"{names[placed.seat]} made no mistake."
    felt = playback.still(placed, fault.finding)
    return ShownFault(TITLES[fault.kind], why, felt, placed.number + 1)
