from .circles import Circle, Membership, OldLink
from .daily import DailyDeal, DailyReminder, Run
from .disputes import Dispute, Statement
from .evenings import Evening, Screen
from .game import Deal, Game, Pace, Status
from .holidays import Holiday
from .house import House
from .letters import Letter
from .matches import Match
from .moves import Actor, Move
from .notices import Device, Failure, Frequency, Inbox, Medium, Notice, TurnReminder
from .outages import Heartbeat, Outage, Server
from .progress import MonthOfPlay
from .ratings import Ladder, Rating
from .sanctions import Sanction
from .seats import Drop, Fate, Invitation, Seat, Setback, Strength
from .talk import Block, Message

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
    "Evening",
    "Failure",
    "Fate",
    "Frequency",
    "Game",
    "Heartbeat",
    "Holiday",
    "House",
    "Inbox",
    "Invitation",
    "Ladder",
    "Letter",
    "Match",
    "Medium",
    "Membership",
    "Message",
    "MonthOfPlay",
    "Move",
    "Notice",
    "OldLink",
    "Outage",
    "Pace",
    "Rating",
    "Run",
    "Sanction",
    "Screen",
    "Seat",
    "Server",
    "Setback",
    "Statement",
    "Status",
    "Strength",
    "TurnReminder",
]
