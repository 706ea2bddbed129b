from .disputes import Dispute, Statement
from .game import Deal, Game, Pace, Status
from .moves import Actor, Move
from .notices import Device, Frequency, Inbox, Letter, Medium, Notice, TurnReminder
from .ratings import Ladder, Rating
from .seats import Drop, Invitation, Seat, Strength
from .talk import Block, Message
from .time import Heartbeat, Holiday, Outage

__all__ = [
    "Actor",
    "Block",
    "Deal",
    "Device",
    "Dispute",
    "Drop",
    "Frequency",
    "Game",
    "Heartbeat",
    "Holiday",
    "Inbox",
    "Invitation",
    "Ladder",
    "Letter",
    "Medium",
    "Message",
    "Move",
    "Notice",
    "Outage",
    "Pace",
    "Rating",
    "Seat",
    "Statement",
    "Status",
    "Strength",
    "TurnReminder",
]
