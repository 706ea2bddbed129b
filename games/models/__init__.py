from .disputes import Dispute, Statement
from .game import Deal, Game, Pace, Status
from .moves import Actor, Move
from .ratings import Ladder, Rating
from .seats import Drop, Seat, Strength
from .talk import Block, Message
from .time import Heartbeat, Holiday, Outage

__all__ = [
    "Actor",
    "Block",
    "Deal",
    "Dispute",
    "Drop",
    "Game",
    "Heartbeat",
    "Holiday",
    "Ladder",
    "Message",
    "Move",
    "Outage",
    "Pace",
    "Rating",
    "Seat",
    "Statement",
    "Status",
    "Strength",
]
