from .disputes import Dispute, Statement
from .game import Deal, Game, Pace, Status
from .moves import Actor, Move
from .notices import Channel, Device, Frequency, Inbox, Letter, Notice, Turn
from .ratings import Ladder, Rating
from .seats import Drop, Invitation, Seat, Strength
from .talk import Block, Message
from .time import Heartbeat, Holiday, Outage

__all__ = [
    "Actor",
    "Block",
    "Channel",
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
    "Turn",
]
