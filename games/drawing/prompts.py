"""The one line that says what is happening, and what the viewer can do."""

from collections.abc import Sequence

from games.rules import View


def prompt(view: View, names: Sequence[str], viewer: int | None, snap: int = 0) -> str:
    if view.order:
        first, last = view.order[0], view.order[-1]
        winner = "You win" if first == viewer else f"{names[first]} wins"
        loser = "you are" if last == viewer else f"{names[last]} is"
        return f"{winner}, and {loser} ZOUAVED."
    if view.turn is None:
        return "A moderator voided this game. It has no result."
    may_call = viewer in view.callers
    if view.turn != viewer:
        doing = f" holds the {view.held.name}" if view.held else "'s turn"
        return f"{names[view.turn]}{doing}.{' Saw a mistake? Call it.' if may_call else ''}"
    if view.held:
        return f"You hold the {view.held.name}. Choose where it goes."
    if snap:
        choice = "Call a mistake now, or lift. Then" if may_call else "Once you lift,"
        return f"Your turn. {choice} you have {snap} seconds for each card."
    if not may_call:
        return "Your turn. Lift your top card."
    placer = view.seats[view.open[0].seat]
    if not placer.first_count + placer.second_count:
        return f"{names[placer.number]} played a last card. Call it, or lift to let it stand."
    return "Your turn. Call a mistake now, or lift and let it stand."
