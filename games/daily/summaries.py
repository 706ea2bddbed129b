"""A run in one line: for its player, for their profile, and for them to share."""

from dataclasses import dataclass, field
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, ngettext_lazy

from games import words
from games.models import Block, Run
from zouave_site.accounts.models import User

from .scoring import Tally

ON_A_PROFILE = 3  # runs
MAX_SQUARES = 12  # with more, each kind has one square and a number


# By the player's place in the game: without a fault, and with some.
SUMMARIES = {
    1: (
        gettext_lazy("Won without a fault in %(time)s"),
        ngettext_lazy(
            "Won with %(faults)d fault in %(time)s",
            "Won with %(faults)d faults in %(time)s",
            "faults",
        ),
    ),
    2: (
        gettext_lazy("Came second without a fault in %(time)s"),
        ngettext_lazy(
            "Came second with %(faults)d fault in %(time)s",
            "Came second with %(faults)d faults in %(time)s",
            "faults",
        ),
    ),
    3: (
        gettext_lazy("ZOUAVED without a fault in %(time)s"),
        ngettext_lazy(
            "ZOUAVED with %(faults)d fault in %(time)s",
            "ZOUAVED with %(faults)d faults in %(time)s",
            "faults",
        ),
    ),
}


def progress(run: Run | None) -> str:
    """How far a player has got with today's deal."""
    if run is None:
        return _("One try, about three minutes")
    if run.is_finished:
        return summary(run)
    return _("You left it") if run.game.ended_at else _("You have begun it")


def summary(run: Run) -> str:
    faultless, with_faults = SUMMARIES[run.place or 0]
    blanks = {"faults": run.faults, "time": run.time_shown}
    return (with_faults if run.faults else faultless) % blanks


@dataclass(frozen=True)
class Record:
    """A player's daily deals, as their profile shows them."""

    streak: int = 0
    finished: int = 0
    latest: list[tuple[Run, str]] = field(default_factory=list)  # each with its summary


def record_of(player: User, viewer_id: int | None) -> Record:
    """A player's record as one viewer may see it. Like a shared link, it shows nothing across a
    block or during a suspension. A score that no ranking has shown is for its player alone."""
    if not player.is_active or (viewer_id and player.pk in Block.objects.avoided_by(viewer_id)):
        return Record()
    finished = player.runs.finished()
    shown = finished if viewer_id == player.pk else finished.filter(unranked=False)
    latest = list(shown.order_by("-date")[:ON_A_PROFILE])
    day = max([player.today, *(run.date for run in latest)])  # they may have travelled west
    return Record(
        player.runs.streak(day), finished.count(), [(run, summary(run)) for run in latest]
    )


def line_to_share(run: Run, tally: Tally, streak: int) -> str:
    """A run's result, as its player sends it. It names no card and no turn, so it spoils the deal
    for nobody."""
    row = "".join(
        f"{each.emoji}{each.count} " if each.is_cut_short else each.emoji * each.count
        for each in squares(tally)
    )
    # Translators: The squares are coloured, and the result is like "Won with 1 fault in 1:05".
    line = _("Zouave, %(date)s: %(squares)s %(result)s.")
    day = words.day_and_month(run.date)
    sentences = [line % {"date": day, "squares": row.strip(), "result": summary(run)}]
    if run.extra_time:
        sentences.append(_("With extra time."))
    if streak > 1:
        in_a_row = ngettext("%(days)d day in a row.", "%(days)d days in a row.", streak)
        sentences.append(in_a_row % {"days": streak})
    return " ".join(sentences).replace("  ", " ")  # a run may have no squares


@dataclass(frozen=True)
class Squares:
    """Those of one kind. Their order would tell a friend when to call, so kinds are never mixed."""

    kind: Literal["catch", "miss", "slip"]
    emoji: str
    count: int
    words: str
    is_cut_short: bool


def squares(of: Tally) -> list[Squares]:
    cut = of.catches + of.misses + of.slips > MAX_SQUARES
    catches = ngettext("%(count)d catch", "%(count)d catches", of.catches) % {"count": of.catches}
    misses = ngettext("%(count)d miss", "%(count)d misses", of.misses) % {"count": of.misses}
    slips = ngettext("%(count)d slip", "%(count)d slips", of.slips) % {"count": of.slips}
    kinds = (
        Squares("catch", "🟩", of.catches, catches, cut),
        Squares("miss", "🟨", of.misses, misses, cut),
        Squares("slip", "🟥", of.slips, slips, cut),
    )
    return [each for each in kinds if each.count]
