"""News that a seat was lost or refused before its game began."""

from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Game, Notice

from .item import Item

Kind = Notice.Kind

KINDS = (Kind.REMOVED, Kind.CALLED_OFF, Kind.DECLINED)


def tell(notice: Notice, game: Game) -> Item:
    if notice.kind == Kind.DECLINED:
        return _declined(notice, game)
    if notice.kind == Kind.REMOVED:
        headline, detail = _("A host removed you from their table"), _("Your seat there is gone.")
    elif game.host_id == notice.user_id:
        headline, detail = _("Your table was called off"), _why_called_off(game)
    else:
        headline = _("The table that %(name)s opened was called off") % {"name": game.host}
        detail = _why_called_off(game)
    return Item(notice, headline, detail, _("Find another table"), reverse("home"))


def _declined(notice: Notice, game: Game) -> Item:
    headline = _("%(name)s declined your invitation") % {"name": notice.about}
    if game.was_called_off:
        detail = _("The table is called off.")
        return Item(notice, headline, detail, _("Open another table"), reverse("new_table"))
    detail = _("Their seat is no longer kept.")
    return Item(notice, headline, detail, _("Go to the table"), game.get_absolute_url())


def _why_called_off(game: Game) -> str:
    match game.called_off_because:
        case Game.CalledOff.EXPIRED:
            return _("Its game did not begin in time.")
        case Game.CalledOff.NO_GUESTS:
            return _("Nobody else could come.")
        case _:
            return _("Your seat there is gone.")
