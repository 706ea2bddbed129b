# Whatever is imported here is for other modules to import.
# mypy: implicit-reexport
from .circles import Circle, Membership, OldLink
from .daily import DailyDeal, DailyReminder, Run
from .game import Deal, Game, Match, Pace, Status
from .moderation import Dispute, Sanction, Statement
from .moves import Actor, Move
from .notices import Device, Failure, Frequency, Inbox, Letter, Medium, Notice, TurnReminder
from .players import Holiday, Ladder, MonthOfPlay, Rating
from .rooms import Evening, Screen
from .seasons import Score, Season
from .seats import Drop, Fate, Invitation, Seat, Setback, Strength
from .site import Heartbeat, House, Outage, Server
from .talk import Block, Message
