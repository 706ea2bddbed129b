"""The line that says how a table is set, or how a circle's tables are."""

from collections.abc import Iterator

from django.template.defaultfilters import date
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from games.models import Circle, Game, Pace, Status
from games.state.table import Table

PACES = {
    Pace.LIVE: gettext_lazy("30 seconds a turn"),
    Pace.DAY: gettext_lazy("1 day a turn"),
    Pace.THREE_DAYS: gettext_lazy("3 days a turn"),
    Pace.WEEK: gettext_lazy("7 days a turn"),
}


def draw_setup(game: Game | Circle) -> SafeString:
    return escape(describe_setup(game, rated=isinstance(game, Game) and _is_rated(game)))


def describe_setup(game: Game | Circle, *, rated: bool) -> str:
    return " · ".join(_labels(game, rated=rated))


def _labels(game: Game | Circle, *, rated: bool) -> Iterator[str]:
    yield ngettext("%(count)d card", "%(count)d cards", game.deck_size) % {"count": game.deck_size}
    day = game.daily_id if isinstance(game, Game) else None
    if day:
        # Translators: A Django date format, as in "1 March".
        yield _("the deal of %(day)s") % {"day": date(day, _("j F"))}
    else:
        yield str(PACES[Pace(game.pace)])
    if game.glance:
        yield _("at a glance")
    if game.snap:
        # Translators: The spaces are no-break spaces.
        yield _("Snap\xa0%(seconds)d\xa0s") % {"seconds": game.snap}
    if isinstance(game, Game) and not day:
        yield _openness(game)
    if isinstance(game, Game) and rated:
        is_waiting = game.status == Status.WAITING
        yield _("rated unless bots join") if is_waiting else pgettext("a table", "rated")


def _openness(game: Game) -> str:
    if game.listed:
        return pgettext("a table", "listed")
    return _("in a circle") if game.circle_id else pgettext("a table", "unlisted")


def _is_rated(game: Game) -> bool:
    if game.ended_at:
        return game.rated in (Game.Rated.DUE, Game.Rated.COUNTED)
    return game.may_be_rated and Table(game, list(game.seats.all())).is_for_rating
