from .circles import Circle, Membership, OldLink
from .daily import DailyDeal, DailyReminder, Run
from .disputes import Dispute, Statement
from .game import Deal, Game, Pace, Status
from .house import Failure, House
from .moves import Actor, Move
from .notices import Device, Frequency, Inbox, Letter, Medium, Notice, TurnReminder
from .ratings import Ladder, Rating
from .seats import Drop, Invitation, Seat, Strength
from .talk import Block, Message
from .time import Heartbeat, Holiday, Outage

__all__ = [
    "Actor",
    "Block",
    "Circle",
    "DailyDeal",
    "DailyReminder",
    "Deal",
    "Device",
    "Dispute",
    "Drop",
    "Failure",
    "Frequency",
    "Game",
    "Heartbeat",
    "Holiday",
    "House",
    "Inbox",
    "Invitation",
    "Ladder",
    "Letter",
    "Medium",
    "Membership",
    "Message",
    "Move",
    "Notice",
    "OldLink",
    "Outage",
    "Pace",
    "Rating",
    "Run",
    "Seat",
    "Statement",
    "Status",
    "Strength",
    "TurnReminder",
]
