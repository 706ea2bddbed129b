"""A run in one line: for its player, and for them to share."""

from dataclasses import dataclass

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, ngettext_lazy
from django_stubs_ext import StrOrPromise

from games.models import Run


@dataclass(frozen=True)
class Wording:
    faultless: StrOrPromise
    with_faults: StrOrPromise


# Each table is by the player's place in the game.
SUMMARIES = {
    1: Wording(
        gettext_lazy("Won without a fault in %(time)s"),
        ngettext_lazy(
            "Won with %(faults)d fault in %(time)s",
            "Won with %(faults)d faults in %(time)s",
            "faults",
        ),
    ),
    2: Wording(
        gettext_lazy("Came second without a fault in %(time)s"),
        ngettext_lazy(
            "Came second with %(faults)d fault in %(time)s",
            "Came second with %(faults)d faults in %(time)s",
            "faults",
        ),
    ),
    3: Wording(
        gettext_lazy("ZOUAVED without a fault in %(time)s"),
        ngettext_lazy(
            "ZOUAVED with %(faults)d fault in %(time)s",
            "ZOUAVED with %(faults)d faults in %(time)s",
            "faults",
        ),
    ),
}
SHARED = {
    1: Wording(
        gettext_lazy("Zouave, %(date)s: Won without a fault in %(time)s."),
        ngettext_lazy(
            "Zouave, %(date)s: Won with %(faults)d fault in %(time)s.",
            "Zouave, %(date)s: Won with %(faults)d faults in %(time)s.",
            "faults",
        ),
    ),
    2: Wording(
        gettext_lazy("Zouave, %(date)s: Came second without a fault in %(time)s."),
        ngettext_lazy(
            "Zouave, %(date)s: Came second with %(faults)d fault in %(time)s.",
            "Zouave, %(date)s: Came second with %(faults)d faults in %(time)s.",
            "faults",
        ),
    ),
    3: Wording(
        gettext_lazy("Zouave, %(date)s: ZOUAVED without a fault in %(time)s."),
        ngettext_lazy(
            "Zouave, %(date)s: ZOUAVED with %(faults)d fault in %(time)s.",
            "Zouave, %(date)s: ZOUAVED with %(faults)d faults in %(time)s.",
            "faults",
        ),
    ),
}
SHARED_WITH_EXTRA_TIME = {
    1: Wording(
        gettext_lazy("Zouave, %(date)s: Won without a fault in %(time)s, with extra time."),
        ngettext_lazy(
            "Zouave, %(date)s: Won with %(faults)d fault in %(time)s, with extra time.",
            "Zouave, %(date)s: Won with %(faults)d faults in %(time)s, with extra time.",
            "faults",
        ),
    ),
    2: Wording(
        gettext_lazy("Zouave, %(date)s: Came second without a fault in %(time)s, with extra time."),
        ngettext_lazy(
            "Zouave, %(date)s: Came second with %(faults)d fault in %(time)s, with extra time.",
            "Zouave, %(date)s: Came second with %(faults)d faults in %(time)s, with extra time.",
            "faults",
        ),
    ),
    3: Wording(
        gettext_lazy("Zouave, %(date)s: ZOUAVED without a fault in %(time)s, with extra time."),
        ngettext_lazy(
            "Zouave, %(date)s: ZOUAVED with %(faults)d fault in %(time)s, with extra time.",
            "Zouave, %(date)s: ZOUAVED with %(faults)d faults in %(time)s, with extra time.",
            "faults",
        ),
    ),
}


def progress(run: Run | None) -> str:
    """How far a player has got with today's deal."""
    if run is None:
        return _("Three minutes, the same cards for everyone")
    if run.is_finished:
        return summary(run)
    return _("You left it") if run.game.ended_at else _("You have begun it")


def summary(run: Run) -> str:
    return _fill_in(SUMMARIES, run)


def line_to_share(run: Run, streak: int) -> str:
    """It names no card and no turn, so it spoils the deal for nobody."""
    sentences = [_fill_in(SHARED_WITH_EXTRA_TIME if run.extra_time else SHARED, run)]
    if streak > 1:
        in_a_row = ngettext("%(days)d day in a row.", "%(days)d days in a row.", streak)
        sentences.append(in_a_row % {"days": streak})
    return " ".join(sentences)


def _fill_in(by_place: dict[int, Wording], run: Run) -> str:
    assert run.place is not None
    assert run.seconds is not None
    wording = by_place[run.place]
    minutes, seconds = divmod(run.seconds, 60)
    return (wording.with_faults if run.faults else wording.faultless) % {
        "date": format_date(run.date, _("j F")),
        "faults": run.faults,
        "time": f"{minutes}:{seconds:02}",
    }
