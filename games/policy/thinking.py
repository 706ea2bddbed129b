"""How long a run's player thought."""

from datetime import timedelta
from itertools import pairwise

from games.models import Actor, Run
from games.rules.referee import Placement
from games.state import history
from games.state.table import Table

from . import deadlines, looks


def thinking(table: Table) -> timedelta:
    """The time spent on looks and with a card in hand. Time between sittings does not count."""
    steps = [moment.recent[-1] for moment in history.moments(table.game)[1:]]
    count = deadlines.snap_seconds(table, table.seats[Run.SEAT])
    # A card can be held for longer than this only during an outage, which does not count.
    longest = timedelta(seconds=count + looks.FOR_WINDING_BACK) + looks.NETWORK_MARGIN
    # A card's time ends when its tap arrives, however long a busy server then takes.
    arrivals = dict(table.game.moves.filter(actor=Actor.PLAYER).values_list("number", "arrived_at"))
    in_hand = (
        max((arrivals.get(step.number) or step.at) - before.at, timedelta())
        for before, step in pairwise(steps)
        if any(isinstance(event, Placement) and event.seat == Run.SEAT for event in step.events)
    )
    cards = (min(length, longest) if count else length for length in in_hand)
    return sum(cards, table.game.looked_for)
