"""A running game in a few words: who is ahead, what last happened, and the time left."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game, Seat
from games.state import standing
from games.state.standing import Happening, News
from games.words import listed

JUST_BEGUN = timedelta(hours=1)


def lead(game: Game, seats: list[Seat], you: Seat | None) -> str:
    """Empty until the play has made a difference. `seats` are in their order."""
    if game.standing is None or standing.is_as_dealt(game):
        return ""
    leaders, has_winner = standing.leaders(game, seats), bool(game.standing["out"])
    if not leaders:
        return _("Neck and neck")
    count = game.standing["cards"][leaders[0].number]
    if len(leaders) > 1:
        if you in leaders:
            return _("You share the lead")
        return _("%(names)s share the lead") % {"names": listed(map(str, leaders))}
    if has_winner and leaders == [you]:
        words = ngettext(
            "You are next, with %(count)d card", "You are next, with %(count)d cards", count
        )
    elif has_winner:
        words = ngettext(
            "%(name)s is next, with %(count)d card", "%(name)s is next, with %(count)d cards", count
        )
    elif leaders == [you]:
        words = ngettext("You lead with %(count)d card", "You lead with %(count)d cards", count)
    else:
        words = ngettext(
            "%(name)s leads with %(count)d card", "%(name)s leads with %(count)d cards", count
        )
    return words % {"name": leaders[0], "count": count}


def tell(news: News, seats: list[Seat], you: Seat | None) -> str:
    seat = seats[news["seat"]]
    accused = None if news["accused"] is None else seats[news["accused"]]
    if news["what"] == Happening.OUT:
        words = _("You are out") if seat == you else _("%(name)s is out")
    elif news["what"] == Happening.FALSE_CALL:
        words = _("You called falsely") if seat == you else _("%(name)s called falsely")
    elif seat == you:
        words = _("You caught %(accused)s")
    else:
        words = _("%(name)s caught you") if accused == you else _("%(name)s caught %(accused)s")
    return words % {"name": seat, "accused": accused}


def time_left(deadline: datetime) -> str:
    """Rounded down, so that nobody counts on time that they do not have. A turn of three days that
    has only just begun still has three."""
    left = deadline - timezone.now()
    if left <= timedelta():
        return _("Time is up")
    if count := (left + JUST_BEGUN).days if left.days else 0:
        words = ngettext("%(count)d day left", "%(count)d days left", count)
    elif count := left // timedelta(hours=1):
        words = ngettext("%(count)d hour left", "%(count)d hours left", count)
    elif count := left // timedelta(minutes=1):
        words = ngettext("%(count)d minute left", "%(count)d minutes left", count)
    else:
        return _("Under a minute left")
    return words % {"count": count}
