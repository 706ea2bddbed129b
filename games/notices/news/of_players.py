"""News that is about no table, circle or case."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.models import Notice

from .item import Item


def tell(notice: Notice) -> Item:
    match notice.kind:
        case Notice.Kind.RENAMED:
            return Item(
                notice,
                headline=_("A moderator took your name away"),
                detail=_("For now you are “%(name)s”.") % {"name": notice.user},
                button=pgettext("a name", "Choose one"),
                path=reverse("name"),
            )
        case Notice.Kind.REINSTATED:
            return Item(
                notice,
                headline=_("Your suspension is lifted"),
                detail=_("You can play again."),
                button=_("See your games"),
                path=reverse("home"),
            )
        case _:
            return Item(
                notice,
                headline=_("Today's deal is ready"),
                detail=_("The same cards for everyone, in about three minutes."),
                button=pgettext("today's deal", "Play it"),
                path=reverse("today"),
            )
