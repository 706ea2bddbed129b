"""A table before its game: opening it, taking seats, and dealing."""

from .dealing import begin, call_off, open_dealt
from .invitees import invite, may_invite
from .opening import may_open, open_once, open_table, play_now, usual_deal_count
from .rematches import rematch
from .seating import (
    cancel,
    get_up,
    give_up_seat,
    has_open_seat,
    join,
    remove,
    require_room_for_a_table,
    start,
    withdraw_invitations,
)

__all__ = [
    "begin",
    "call_off",
    "cancel",
    "get_up",
    "give_up_seat",
    "has_open_seat",
    "invite",
    "join",
    "may_invite",
    "may_open",
    "open_dealt",
    "open_once",
    "open_table",
    "play_now",
    "rematch",
    "remove",
    "require_room_for_a_table",
    "start",
    "usual_deal_count",
    "withdraw_invitations",
]
