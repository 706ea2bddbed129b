"""Telling a player that their request cannot be met."""

import reprlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.rules.unlawful import Reason, Unlawful

REASONS = {
    # Translators: In these four, the quoted keys and the values listed for them stay in English.
    Reason.NOT_AN_OBJECT: _("An action must be an object, not %(value)s."),
    Reason.UNKNOWN_ACTION: _('"do" must be lift, place, call, leave or restore, not %(value)s.'),
    Reason.UNKNOWN_SPOT: _('"on" must be own, table:new, table:K or side:S, not %(value)s.'),
    Reason.NOT_AN_INTEGER: _('"%(key)s" must be an integer, not %(value)s.'),
    Reason.GAME_OVER: _("The game is over."),
    Reason.NO_SUCH_SEAT: _("There is no seat %(seat)d."),
    Reason.NOT_YOURS_TO_LIFT: _("It is another player's turn to lift."),
    Reason.ALREADY_LIFTED: _("A card is already in hand."),
    Reason.NOT_YOURS_TO_PLACE: _("It is another player's turn to place."),
    Reason.NOTHING_TO_PLACE: _("No card is in hand: lift one first."),
    Reason.NO_ROOM_FOR_A_PILE: _("The table already has four piles."),
    Reason.NO_SUCH_PILE: _("Table pile %(pile)d is full or does not exist."),
    Reason.NO_SUCH_SIDE: _("Seat %(seat)d is not another player with a second pack."),
    Reason.CALLER_NOT_IN: _("A player who is out or has left cannot call."),
    Reason.NO_CALLS_LEFT: _("A player who has made two false calls can call no more."),
    Reason.NOTHING_TO_CALL: _("No placement is open to a call."),
    Reason.OWN_PLACEMENTS: _("A player cannot call their own placements."),
    Reason.NO_SUCH_CALL: _("There has been no call %(call)d."),
    Reason.ALREADY_OVERTURNED: _("Call %(call)d is already overturned."),
    Reason.LEAVER_NOT_IN: _("A player who is out or has already left cannot leave."),
}


class Refused(Exception):
    """A request cannot be met. `str()` gives the sentence that tells the player why."""

    def __init__(self, sentence: StrOrPromise) -> None:
        super().__init__(str(sentence))


@contextmanager
def refusing() -> Iterator[None]:
    """Turn the rules' `Unlawful` into `Refused`, wherever they are given a player's input."""
    try:
        yield
    except Unlawful as unlawful:
        raise Refused(why_unlawful(unlawful)) from unlawful


def why_unlawful(unlawful: Unlawful) -> str:
    return REASONS[unlawful.code] % as_blanks(unlawful.facts)


def as_blanks(facts: Mapping[str, object]) -> Mapping[str, object]:
    """The facts, for a sentence. A `value` is whatever was sent, so it is quoted and shortened."""
    return {**facts, "value": reprlib.repr(facts["value"])} if "value" in facts else facts
