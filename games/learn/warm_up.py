"""A first-timer's way into a game: a lift and five cards, the last of them counted, and then one
real look with a mistake."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Self

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import rules, words
from games.daily import deals
from games.models import Circle, Game
from games.play import looks
from games.play.table import Table
from games.rules import OWN, Action, Lift, Place, Spot
from games.rules.cards import RANKS
from games.table.counts import draw_count
from games.table.engine import NOTHING
from games.table.parts import Frame, ShownLook
from games.table.playback import ShownAnswer
from games.words import Refused
from zouave_site.accounts.models import ExtraTime, User

from .attempts import Attempt
from .exercise import LEARNER, NAMES, Exercise, Fields, Look, Stage, board_of
from .lessons import AMELIE, Lesson, lay_out

# She raises the table, and then keeps a five that it wanted.
HER_TURN: list[Action] = [Lift(AMELIE), Place(AMELIE, Spot("table", 1)), Place(AMELIE, OWN)]
LEADS_TO = {"watch": Stage.LOOKING, "stand": Stage.STOOD, "call": Stage.CALLED}


def cards_for(deck_size: int) -> Lesson:
    """The lift and the five cards, as a lesson with a deck of this size."""
    top = RANKS[deck_size // 4 - 1]
    hands = f"4H 3D AH {top}C 2D, 4S 5C"
    return Lesson(
        "warm-up",
        _("Warm-up"),
        lay_out("3S", hands, ", 2C, 2S", face_down=True, deck_size=deck_size),
        tasks=(
            _("Shed your cards. Tap Lift."),
            _("A table pile goes up by one: tap it."),
            _("The table card's rank starts a new pile."),
            _("Or else a rival's pack, one up or down: left first."),
            _("%(top)s is next to the ace.") % {"top": top},
            _("Fits nowhere? Your second pack."),
        ),
        moral=_("You get one look at %(name)s's turn.") % {"name": NAMES[AMELIE]},
    )


@dataclass(frozen=True)
class Destination:
    """The game or the circle that the warm-up leads to, as this learner will find it."""

    key: str  # a game's id or a circle's link. Empty for today's deal, which going on begins
    address: str
    label: str  # of the button that goes there
    deck_size: int
    seconds_a_card: int  # or 0
    time_factor: int | None  # of the learner's looks there, unless they are untimed
    may_choose_time: bool
    carried: dict[str, str]  # the time that a visitor chose, on its way to their sign-up form

    @classmethod
    def of(cls, place: Table | Circle | None, user: User | None, chosen: str = "") -> Self:
        game: Game | Circle
        if isinstance(place, Table):
            game, key, may_have_more = place.game, place.game.pk, looks.allows_extra_time(place)
            label = _("Play the deal") if place.game.daily_id else _("To the table")
        elif place:
            game, key, may_have_more, label = place, place.link, place.glance, _("To the circle")
        else:
            game, key = Game(**deals.SETUP), ""
            may_have_more = bool(user) or settings.SIGNUP == "open"
            label = _("Play today's deal") if may_have_more else _("Sign in to play")
        carried = {"extra_time": chosen} if key and not user and chosen in ExtraTime.values else {}
        extra = user.extra_time if user else carried.get("extra_time", ExtraTime.NONE)
        factor = looks.TIME_FACTORS[ExtraTime(extra)] if may_have_more else 1
        return cls(
            key=key,
            address=game.get_absolute_url() if key else "",
            label=label,
            deck_size=game.deck_size,
            seconds_a_card=game.snap * (factor or 0),
            time_factor=factor,
            may_choose_time=may_have_more,
            carried=carried,
        )

    def warm_up_address(self, **query: str) -> str:
        return reverse(
            "warm_up", query=({"for": self.key} if self.key else {}) | self.carried | query
        )


@dataclass(frozen=True)
class WarmUp(Exercise):
    """The five cards, and then the look, which is watched again until its mistake is called."""

    name = "warm-up"
    is_in_address = True

    cards: Attempt
    to: Destination
    stage: Stage = Stage.DUE

    def resumed(self, sent: Fields) -> Self:
        return replace(self, cards=self.cards.resumed(sent))

    def after(self, sent: Fields) -> Self:
        if self.cards.is_done and (pressed := sent.get("do")):
            if pressed not in LEADS_TO:
                raise Refused(_("That is no part of the warm-up."))
            return replace(self, stage=LEADS_TO[pressed])
        if "on" in sent or sent.get("do"):
            return replace(self, cards=self.cards.after(sent))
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
    def way_back(self) -> str:
        """The address that returns here, after a choice of time."""
        called = {"do": "call"} if self.is_done else {}
        return self.to.warm_up_address(step=str(self.cards.step), **called)

    @property
    def frame(self) -> Frame:
        board = board_of(self.look.end if self.is_done else self.cards.position)
        return Frame(
            felt=board.felt(LEARNER, acting=not self.cards.is_done),
            prompt=self.prompt,
            may_call=self.stage == Stage.LOOKING,
            count=self.count,
            call_scenes=self.look.call_scenes,
        )

    @property
    def is_counted(self) -> bool:
        """Whether the card in hand has a count. The last does, if the game's cards will."""
        return bool(self.to.seconds_a_card) and self.cards.step == len(self.cards.lesson.tasks) - 1

    @property
    def count(self) -> SafeString:
        """The count, which is only shown: when it runs out, the card waits."""
        seconds = self.to.seconds_a_card
        ends_at = timezone.now() + timedelta(seconds=seconds)
        return draw_count(ends_at, seconds) if self.is_counted else NOTHING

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
        return may_have_it and self.cards.is_done and self.stage != Stage.LOOKING

    @property
    def verdict(self) -> str:
        """What the call found, for a screen reader."""
        return words.tell(self.look.end.calls[-1], NAMES, LEARNER)

    @property
    def prompt(self) -> str:
        match self.stage:
            case Stage.LOOKING:
                return _("See a mistake? Call it!")
            case Stage.STOOD:
                return _("Watch again, and call it.")
            case Stage.CALLED:
                return _("Well called!")
        if not self.is_counted or self.cards.wrong:
            return self.cards.prompt
        seconds = self.to.seconds_a_card
        hurry = ngettext("%(count)d second a card!", "%(count)d seconds a card!", seconds)
        return f"{hurry % {'count': seconds}} {self.cards.prompt}"
