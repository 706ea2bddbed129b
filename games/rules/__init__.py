"""The rules of Zouave, with no Django, clock or randomness in them."""

from .actions import NEW_PILE, OWN, Action, Call, Leave, Lift, Place, Refused, Restore, Spot
from .cards import Card
from .game import apply, positions, replay
from .position import Position, deal
from .view import View, view_of

__all__ = [
    "NEW_PILE",
    "OWN",
    "Action",
    "Call",
    "Card",
    "Leave",
    "Lift",
    "Place",
    "Position",
    "Refused",
    "Restore",
    "Spot",
    "View",
    "apply",
    "deal",
    "positions",
    "replay",
    "view_of",
]
