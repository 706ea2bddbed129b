"""What the site says of the game. The rules give codes and facts, and the sentences are here.

Use it as `from games import words`. Whatever names players takes `names`, a plain sequence by
seat, and `viewer`, the seat that is called "you". With no viewer, everyone is named. Results are
plain text in the active language, so escape them, and cache them only by language.

Cards, names and dates, for the blanks of other sentences:

    card_name(card)                    jack of spades
    printed(rank)                      J
    the_card(card)                     the jack of spades (the object of a verb)
    a_rank(card)                       a jack (the object of a verb)
    listed(names)                      Ann, Ben and Cy
    day_and_month(day)                 3 January

Whole sentences:

    tell(event, names, viewer)         You lift the jack of spades.
    tell_of_clock(event, ...)          Time is up for Ann, so the clock lifts the ...
    tell_of_stand_in(event, ...)       Playing for Ann, a stand-in lifts the ...
    result(order, names, viewer)       Ann wins, and you are ZOUAVED.
    shared_result(winners, losers, …)  Ann and Ben share the win. You are ZOUAVED.
    explain(finding, names, viewer)    The 6 belonged on the table's 5.
    broken_rule(mistake)               The table comes first.

The parts of a call, each of which takes `(call, names, viewer)`:

    called_out                         Ann calls Ben out.
    found_by                           The finding, or: A false call: Ben made no mistake.
    zouaved                            Ben is caught!
    cost_of                            Ben takes a card from each player.
    verdict                            `found_by`, then `cost_of`

Labels for where a card went or belonged, which take `(placement, spot, names, viewer)`. They
stand alone, and never go into a sentence:

    spot_name                          the table's 5
    on_spot                            on the table's 5 (beside a picture of the card)

`Refused` carries a sentence for the player whose request cannot be met. The rules raise
only a code, so whatever hands them a player's input (`read_spot`, `read_action` or `apply`) must
do it inside `with words.refusing():`, which raises `Refused` in its place.
"""

from .calls import called_out, cost_of, found_by, verdict, zouaved
from .cards import a_rank, card_name, printed, the_card
from .events import result, shared_result, tell, worth_telling
from .findings import broken_rule, explain
from .names import day_and_month, listed
from .placements import on_spot, spot_name, tell_of_clock, tell_of_stand_in
from .refusals import Refused, refusing

__all__ = [
    "Refused",
    "a_rank",
    "broken_rule",
    "called_out",
    "card_name",
    "cost_of",
    "day_and_month",
    "explain",
    "found_by",
    "listed",
    "on_spot",
    "printed",
    "refusing",
    "result",
    "shared_result",
    "spot_name",
    "tell",
    "tell_of_clock",
    "tell_of_stand_in",
    "the_card",
    "verdict",
    "worth_telling",
    "zouaved",
]
