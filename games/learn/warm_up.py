"""A first-timer's way into a game: five untimed cards, and then one real look with a mistake."""

from dataclasses import dataclass, replace
from typing import Self

from django.conf import settings
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import rules, words
from games.daily import deals
from games.models import Game
from games.play import looks
from games.play.table import Table
from games.rules import OWN, Action, Lift, Place, Spot
from games.rules.cards import RANKS
from games.table.parts import Frame, ShownLook
from games.table.playback import ShownAnswer
from games.words import Refused
from zouave_site.accounts.models import ExtraTime, User

from .attempts import Attempt
from .exercise import LEARNER, NAMES, Exercise, Fields, Look, Stage, board_of
from .lessons import AMELIE, Lesson, holding, lay_out

# She raises the table, and then keeps a five that it wanted.
HER_TURN: list[Action] = [Lift(AMELIE), Place(AMELIE, Spot("table", 1)), Place(AMELIE, OWN)]
LEADS_TO = {"watch": Stage.LOOKING, "stand": Stage.STOOD, "call": Stage.CALLED}


def cards_for(deck_size: int) -> Lesson:
    """The five cards, as a lesson with a deck of this size."""
    top = RANKS[deck_size // 4 - 1]
    hands = f"4H 3D AH {top}C 2D, 4S 5C"
    return Lesson(
        "warm-up",
        _("Warm-up"),
        holding(lay_out("3S", hands, ", 2C, 2S", face_down=True, deck_size=deck_size)),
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
class Destination:
    """The game that the warm-up leads to, as this learner will find it."""

    game_id: str | None  # or None for today's deal, which going on begins
    deck_size: int
    seconds_a_card: int  # or 0
    time_factor: int | None  # of the learner's looks there, unless they are untimed
    may_choose_time: bool
    label: str  # of the button that goes there

    @classmethod
    def of(cls, table: Table | None, user: User | None) -> Self:
        extra = ExtraTime(user.extra_time) if user else ExtraTime.NONE
        if table is None:
            game, may_have_more = Game(**deals.SETUP), bool(user) or settings.SIGNUP == "open"
            label = _("Play today's deal") if may_have_more else _("Sign in to play")
        else:
            game, may_have_more = table.game, looks.allows_extra_time(table)
            label = _("Play the deal") if game.daily_id else _("To the table")
        factor = looks.TIME_FACTORS[extra] if may_have_more else 1
        can_choose = user is not None or table is None  # then going on makes them a guest
        return cls(
            game_id=game.pk if table else None,
            deck_size=game.deck_size,
            seconds_a_card=game.snap * (factor or 0),
            time_factor=factor,
            may_choose_time=may_have_more and can_choose,
            label=label,
        )

    def warm_up_address(self, **query: str) -> str:
        return reverse("warm_up", query=({"for": self.game_id} if self.game_id else {}) | query)


@dataclass(frozen=True)
class WarmUp(Exercise):
    """The five cards, and then the look, which is watched again until its mistake is called."""

    name = "warm-up"
    is_in_address = True

    cards: Attempt
    to: Destination
    stage: Stage = Stage.DUE
    slipped: bool = False  # at any point, which shows that they may want more time

    def resumed(self, sent: Fields) -> Self:
        return replace(self, cards=self.cards.resumed(sent), slipped="slipped" in sent)

    def after(self, sent: Fields) -> Self:
        if pressed := sent.get("do"):
            if not self.cards.is_done or pressed not in LEADS_TO:
                raise Refused(_("That is no part of the warm-up."))
            stage = LEADS_TO[pressed]
            return replace(self, stage=stage, slipped=self.slipped or stage == Stage.STOOD)
        if "on" in sent:
            cards = self.cards.after(sent)
            return replace(self, cards=cards, slipped=self.slipped or cards.wrong is not None)
        return self  # an address may name only a step

    @cached_property
    def look(self) -> Look:
        """The look at Amélie's turn, which follows the last of the five cards."""
        lesson = self.cards.lesson
        start = Attempt(lesson, len(lesson.tasks)).position
        return Look(list(rules.positions(start, HER_TURN)), self.stage)

    @property
    def is_done(self) -> bool:
        return self.stage == Stage.CALLED

    @property
    def is_right(self) -> bool | None:
        return False if self.cards.wrong else None

    @property
    def title(self) -> str:
        return self.cards.title

    @property
    def address(self) -> str:
        return self.to.warm_up_address()

    @property
    def frame(self) -> Frame:
        board = board_of(self.look.end if self.is_done else self.cards.position)
        return Frame(
            felt=board.felt(LEARNER, acting=not self.cards.is_done),
            prompt=self.prompt,
            may_call=self.stage == Stage.LOOKING,
            call_scenes=self.look.call_scenes,
        )

    @property
    def hint(self) -> Spot | None:
        right = None if self.cards.is_done else self.cards.right
        return right.on if isinstance(right, Place) else None

    @property
    def shown_look(self) -> ShownLook | None:
        return self.look.shown(self.prompt, self.to.time_factor)

    @property
    def missed(self) -> ShownAnswer | None:
        return self.look.missed

    @property
    def offers_extra_time(self) -> bool:
        may_have_it = self.to.may_choose_time and self.to.time_factor == 1
        return may_have_it and self.slipped and self.cards.is_done and self.stage != Stage.LOOKING

    @property
    def verdict(self) -> str:
        """What the call found, for a screen reader."""
        return words.tell(self.look.end.calls[-1], NAMES, LEARNER)

    @property
    def prompt(self) -> str:
        match self.stage:
            case Stage.DUE:
                return self.cards.prompt
            case Stage.LOOKING:
                return _("See a mistake? Call it!")
            case Stage.STOOD:
                return _("Watch again, and call it.")
        if not self.to.seconds_a_card:
            return _("Well called! Now for real.")
        return ngettext(
            "Well called! For real, tap Lift: then %(count)d second a card.",
            "Well called! For real, tap Lift: then %(count)d seconds a card.",
            self.to.seconds_a_card,
        ) % {"count": self.to.seconds_a_card}
