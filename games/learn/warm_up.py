"""A first-timer's way into a game: five untimed cards, and then one real look with a mistake."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games import rules
from games.rules import OWN, Action, Call, Lift, Place, Position, Spot
from games.rules.cards import RANKS
from games.words import Refused

from .attempts import Attempt
from .lessons import AMELIE, Lesson, holding, stage
from .seats import LEARNER, NAMES

# She raises the table, and then keeps a five that it wanted.
HER_TURN: list[Action] = [Lift(AMELIE), Place(AMELIE, Spot("table", 1)), Place(AMELIE, OWN)]


class Look(Enum):
    DUE = auto()
    UNDER_WAY = auto()
    MISSED = auto()
    CALLED = auto()


LEADS_TO = {"watch": Look.UNDER_WAY, "stand": Look.MISSED, "call": Look.CALLED}


def cards_for(deck_size: int) -> Lesson:
    top = RANKS[deck_size // 4 - 1]
    hands = f"4H 3D AH {top}C 2D, 4S 5C"
    return Lesson(
        "warm-up",
        _("Warm-up"),
        holding(stage("3S", hands, ", 2C, 2S", face_down=True, deck_size=deck_size)),
        tasks=(
            _("Shed your cards. A table pile goes up by one: tap it."),
            _("The table card's rank starts a new pile."),
            _("Or else a rival's pack, one up or down: the first to your left."),
            _("Ranks run in a ring: %(top)s is next to the ace.") % {"top": top},
            _("Fits nowhere? Your own second pack. That ends your turn."),
        ),
        moral=_("Anyone may play wrongly. You get one look at %(name)s's turn.")
        % {"name": NAMES[AMELIE]},
    )


@dataclass(frozen=True)
class WarmUp:
    cards: Attempt
    look: Look = Look.DUE
    slipped: bool = False  # at any point, which shows that they may want more time

    @cached_property
    def positions(self) -> list[Position]:
        """From the end of the learner's turn, through hers, to the call."""
        return list(rules.positions(self.cards.position, [*HER_TURN, Call(LEARNER)]))

    @property
    def shown(self) -> Position:
        return self.positions[-1] if self.look is Look.CALLED else self.cards.position

    def placed(self, action: Action) -> "WarmUp":
        cards = self.cards.answered(action)
        return replace(self, cards=cards, slipped=self.slipped or cards.wrong is not None)

    def looked(self, pressed: str) -> "WarmUp":
        if not self.cards.is_done or pressed not in LEADS_TO:
            raise Refused(_("That is no part of the warm-up."))
        look = LEADS_TO[pressed]
        return replace(self, look=look, slipped=self.slipped or look is Look.MISSED)
