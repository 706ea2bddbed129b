"""The one line that says what is happening, and what the viewer can do."""

from collections.abc import Sequence

from games.rules import View
from games.words import story


def prompt(view: View, names: Sequence[str], viewer: int | None, snap: int = 0) -> str:
    if view.order:
        return story.result(view.order, story.as_heard_by(viewer, names))
    if view.turn is None:
        return "A moderator voided this game. It has no result."
    may_call = viewer in view.callers
    if view.turn != viewer:
        doing = f" holds the {view.held.name}" if view.held else "'s turn"
        safe = "You are out, and safe. " if viewer is not None and view.seats[viewer].out else ""
        return f"{safe}{names[view.turn]}{doing}.{' Saw a mistake? Call it.' if may_call else ''}"
    if view.held:
        return f"You hold the {view.held.name}. Choose where it goes."
    placer = view.seats[view.open[0].seat] if may_call else None
    if placer and not placer.first_count + placer.second_count:
        return f"{names[placer.number]} played a last card. Call it, or lift to let it stand."
    if snap:
        choice = "Call a mistake now, or lift. Then" if may_call else "Once you lift,"
        return f"Your turn. {choice} you have {snap} seconds for each card."
    if not may_call:
        return "Your turn. Lift your top card."
    return "Your turn. Call a mistake now, or lift and let it stand."


def look_prompt(player: str, looker: str, *, begun: bool) -> str:
    """While a finished turn is veiled. The names are as the viewer hears them."""
    if not isinstance(looker, story.You):
        return (
            f"{looker} {'is watching' if begun else 'has yet to watch'} {story.whose(player)} turn."
        )
    if begun:
        return f"Watch {story.whose(player)} turn. See a mistake? Call it!"
    return f"{player} has played. You get one look at the turn."
