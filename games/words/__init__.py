"""What the site says of the game. The rules give codes and facts, and the sentences are here.

Use it as `from games import words`. `names` are by seat, and `viewer` is the seat that is called
"you"; with none, everyone is named. Results are plain text in the active language, so escape them,
and cache them only by language.

`the_card` and `a_rank` give the object of a verb. `spot_name` and `on_spot` give labels, which
never go into a sentence. Whatever hands the rules a player's input (`read_spot`, `read_action` or
`apply`) must do it inside `with words.refusing():`."""

from .calls import called_out, cost_of, found_by, verdict, zouaved
from .cards import a_rank, card_name, printed, the_card
from .events import result, shared_result, tell, worth_telling
from .findings import broken_rule, explain
from .names import a_few, day_and_month, listed
from .placements import on_spot, spot_name, tell_of_clock, tell_of_stand_in
from .refusals import Refused, refusing
