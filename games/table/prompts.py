"""The one line that says what is happening, and what the viewer can do."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game, Seat
from games.play import deadlines, results
from games.play.table import Phase, Table
from games.rules import View

from .engine import the_card


def prompt(table: Table, seat: Seat | None, view: View, names: Sequence[str]) -> str:
    """For the player at `seat` or, with None, for a watcher. `view` is what they see."""
    if not table.is_playing:
        return ""  # its `Ending` tells the result
    if place := table.place_of(seat):
        return " ".join([results.place_told(table.game, place), _("The others play on.")])
    if seat and not seat.left and table.has_played_last_card(seat):
        return _last_card(table.game, len(table.gone_out) + 1)
    if seat and seat.stand_in and table.holds_cards(seat):
        return _("A stand-in is playing for you.")
    if table.has_look_due:
        return _on_a_look(table, names, seat.number if seat else None)
    viewer = seat.number if seat and not seat.left else None
    if seat and view.turn == viewer:
        return _on_own_turn(view, names, deadlines.snap_seconds(table, seat))
    blanks = {"name": names[table.position.turn], "card": view.held and the_card(view.held)}
    told = (_("%(name)s holds %(card)s.") if view.held else _("%(name)s's turn.")) % blanks
    return " ".join([told, _("Saw a mistake? Call it.")]) if viewer in view.callers else told


def _on_own_turn(view: View, names: Sequence[str], snap: int) -> str:
    if view.held:
        return _("Where does %(card)s go?") % {"card": the_card(view.held)}
    if view.turn not in view.callers:
        if not snap:
            return _("Your turn. Lift your top card.")
        return ngettext(
            "Your turn: %(count)d second a card.",
            "Your turn: %(count)d seconds a card.",
            snap,
        ) % {"count": snap}
    placer = view.seats[view.open[0].seat]
    if not placer.first_count + placer.second_count:
        sentence = _("%(name)s played a last card. Call it, or lift to let it stand.")
        return sentence % {"name": names[placer.number]}
    if not snap:
        return _("Your turn. Call a mistake, or lift.")
    return ngettext(
        "Your turn. Call a mistake, or lift: %(count)d second a card.",
        "Your turn. Call a mistake, or lift: %(count)d seconds a card.",
        snap,
    ) % {"count": snap}


def _last_card(game: Game, place: int) -> str:
    """What a player's last card would win them, in the same words whether it is right or wrong."""
    if place > 1:
        sentence = _("Your last card! If it stands, you take place %(place)d of %(seats)d.")
        return sentence % {"place": place, "seats": game.seat_count}
    if game.has_several_deals:
        return _("Your last card! If it stands, you win this deal.")
    return _("Your last card! If it stands, you win.")


def _on_a_look(table: Table, names: Sequence[str], viewer: int | None) -> str:
    """The line for while a finished turn is veiled, and waits for its look."""
    player, looker = table.veiled_seat, table.number_of(table.awaited)
    begun = table.phase is Phase.LOOKING
    if viewer == looker and begun:
        sentence = _("Watch %(player)s's turn. See a mistake? Call it!")
    elif viewer == looker:
        sentence = _("%(player)s has played. You get one look.")
    elif viewer == player and begun:
        sentence = _("%(looker)s is watching your turn.")
    elif viewer == player:
        sentence = _("%(looker)s has yet to watch your turn.")
    elif begun:
        sentence = _("%(looker)s is watching %(player)s's turn.")
    else:
        sentence = _("%(looker)s has yet to watch %(player)s's turn.")
    return sentence % {"player": names[player], "looker": names[looker]}


def allowance(view: View, seat: int) -> str:
    count = view.seats[seat].false_calls_left
    if not count:
        return _("No false calls left")
    label = ngettext("%(count)d false call left", "%(count)d false calls left", count)
    return label % {"count": count}
