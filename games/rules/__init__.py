"""The rules of Zouave, with no Django, clock, randomness or wording in them."""

from .actions import NEW_PILE, OWN, Action, Call, Leave, Lift, Place, Restore, Spot
from .cards import Card
from .game import apply, order_at, positions, replay
from .position import Position, deal
from .unlawful import Unlawful
from .view import View, view_of
