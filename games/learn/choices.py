"""Reading what the learner pressed."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.rules import Action, Call, Lift, Place
from games.rules.actions import read_spot
from games.words import Refused, refusing

from .seats import LEARNER


def read_choice(form: Mapping[str, object]) -> Action:
    if "on" in form:
        with refusing():
            return Place(LEARNER, read_spot(form["on"]))
    if form.get("do") == "lift":
        return Lift(LEARNER)
    if form.get("do") == "call":
        return Call(LEARNER)
    raise Refused(_("That was not a lift, a placement or a call."))
