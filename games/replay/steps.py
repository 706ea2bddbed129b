"""One step of a replay, for its page and for the desk."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games import words
from games.models import Actor
from games.play.history import Step
from games.play.sight import as_drawn
from games.rules import view_of
from games.rules.events import Called, Overturned
from games.table.engine import draw
from games.table.felt import Board, Sitter
from games.table.log import public_cases
from games.table.parts import Frame

from .review import Review


@dataclass(kw_only=True)
class ReplayFrame(Frame):
    revision: int
    deal: int | None  # its number in a match

    @property
    def fills_window(self) -> bool:
        return True


def position_asked(request: HttpRequest, review: Review, default: int) -> int:
    if request.GET.get("at") == "last":
        return review.last
    try:
        return min(max(int(request.GET["at"]), 0), review.last)
    except (KeyError, ValueError):
        return default


def context(review: Review, at: int) -> dict[str, object]:
    """What `replay/player.html` needs to show the position after `at` actions."""
    table, names, viewer = review.table, review.table.names, review.viewer
    sitters = [Sitter(seat.name, seat.portrait) for seat in table.seats]
    board = Board(as_drawn(table, view_of(review.moments[at].position)), sitters)
    step = review.moments[at].recent[-1] if at else None
    cases = public_cases(table)
    events = words.worth_telling(step.events if step else (), result=table.game.has_own_result)
    told = [words.tell(event, names) for event in events]
    frame = ReplayFrame(
        felt=board.felt(viewer),
        prompt=" ".join(told) or (_("The deal is over.") if at else _("The cards are dealt.")),
        revision=table.game.revision,
        deal=table.game.deal_number if table.game.has_several_deals else None,
    )
    return {
        "frame": draw("replay/frame.jinja", frame=frame),
        "prompt": frame.prompt,
        "closely": board.closely if board.view.open else "",
        "game": table.game,
        "review": review,
        "at": at,
        "back": max(at - 1, 0),
        "next": min(at + 1, review.last),
        "step": step,
        "actor": step and Actor(step.actor).label,
        "slip": review.slip_at(at),
        "seat": None if viewer is None else table.seats[viewer],
        "cases": cases,
        "cases_here": [case for case in cases if step and case.call in _calls_in(step)],
    }


def _calls_in(step: Step) -> list[int]:
    return [
        event.number if isinstance(event, Called) else event.call.number
        for event in step.events
        if isinstance(event, Called | Overturned)
    ]
