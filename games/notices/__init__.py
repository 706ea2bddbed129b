"""Notices by mail, by web push and on the home page.

`events` writes them to the outbox, inside the event's transaction. Later, `relevance` says which
are still worth telling, and `news` puts them into words. `sender` hands those to `mail` or `push`,
and `home_page` keeps them until they are seen."""

from .events import (
    after_action,
    called_off,
    case_opened,
    case_ruled,
    circle_closed,
    circle_unnamed,
    declined,
    game_began,
    game_ended,
    invited,
    invited_to_circle,
    lapsed_out,
    made_organiser,
    reinstated,
    removed,
    removed_from_circle,
    renamed,
    round_left_out,
    round_not_dealt,
    sat_out,
    summon_if_full,
    turn_began,
)
from .personal_data import export, forget

__all__ = [
    "after_action",
    "called_off",
    "case_opened",
    "case_ruled",
    "circle_closed",
    "circle_unnamed",
    "declined",
    "export",
    "forget",
    "game_began",
    "game_ended",
    "invited",
    "invited_to_circle",
    "lapsed_out",
    "made_organiser",
    "reinstated",
    "removed",
    "removed_from_circle",
    "renamed",
    "round_left_out",
    "round_not_dealt",
    "sat_out",
    "summon_if_full",
    "turn_began",
]
