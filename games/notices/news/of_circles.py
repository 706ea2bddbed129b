"""News of a circle."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.models import Circle, Notice

from .item import Item

Kind = Notice.Kind


def tell(notice: Notice, circle: Circle) -> Item:
    button, path = _("See the circle"), circle.get_absolute_url()
    match notice.kind:
        case Kind.CIRCLE:
            headline = _("%(name)s invites you to a circle") % {"name": circle.organiser}
            detail = _(
                "A circle deals its members new rounds, and keeps their score and their talk."
            )
        case Kind.SAT_OUT:
            headline = _("You are no longer dealt in at “%(circle)s”") % {"circle": circle}
            detail = _("You missed a whole game. One tap brings you back.")
            button = _("Deal me in")
        case Kind.ORGANISER:
            headline = _("You now organise “%(circle)s”") % {"circle": circle}
            detail = _("It has been handed over to you. You can deal its rounds, and set it up.")
        case Kind.LEFT_OUT:
            blanks = {"number": notice.version, "circle": circle}
            headline = _("Round %(number)d of “%(circle)s” did not seat everyone") % blanks
            detail = _("The circle's page says who was left out, and why.")
            button = _("See who")
        case Kind.NOT_DEALT:
            headline = _("A round of “%(circle)s” could not be dealt") % {"circle": circle}
            detail = _(
                "A round needs two members who are dealt in, free, and able to sit together."
            )
        case Kind.UNNAMED:
            headline = _("A moderator took your circle's name away")
            detail = _("The circle's page says why.")
            button = pgettext("a name", "Choose another")
        case _:
            headline = _no_longer_a_member(notice, circle)
            detail = _("You can finish the games that you are in.")
            button, path = _("See your games"), reverse("home")
    return Item(notice, headline, detail, button, path)


def _no_longer_a_member(notice: Notice, circle: Circle) -> str:
    """A closed circle has no name any more, so its organiser's name says which it was."""
    if notice.kind == Kind.EXPELLED:
        return _("You were removed from “%(circle)s”") % {"circle": circle}
    if notice.about_id == notice.user_id:
        return _("A moderator closed a circle that you organised")
    blanks = {"name": notice.about}
    return _("A moderator closed a circle of yours, which %(name)s organised") % blanks
