"""Notices by mail and web push.

`events` writes them to the outbox, inside the event's transaction. Later, `sender` asks `news`
what is still worth saying, and hands that to `mail` or `push`."""

from .events import (
    after_action,
    case_opened,
    case_ruled,
    declined,
    game_began,
    game_ended,
    invited,
    invited_to_circle,
    lapsed_out,
    reinstated,
    removed,
    removed_from_circle,
    renamed,
    sat_out,
    summon_if_full,
    turn_began,
)
from .personal_data import export, forget

__all__ = [
    "after_action",
    "case_opened",
    "case_ruled",
    "declined",
    "export",
    "forget",
    "game_began",
    "game_ended",
    "invited",
    "invited_to_circle",
    "lapsed_out",
    "reinstated",
    "removed",
    "removed_from_circle",
    "renamed",
    "sat_out",
    "summon_if_full",
    "turn_began",
]
