"""A run at today's deal: how it is going, and its score, alone or beside a friend's."""

from dataclasses import dataclass
from typing import Self

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.models import Run
from games.play.results import Result
from games.play.sight import Sight
from games.play.table import Table
from games.table.engine import draw, kept
from games.table.signals import Overlay

from .scoring import Tally, faults, tally, tally_of, thinking
from .sharing import shared_run
from .summaries import Squares, squares


def draw_progress(sight: Sight, *, is_practice: bool) -> SafeString:
    """The strip that shows a player how their run is going. Nobody can call a turn that is in their
    sight: their look at it is over, and the bots have had their chance."""
    position = sight.moment.position
    dealt = (position.tops.deck_size - 1) // len(position.seats)
    return draw_strip(
        position.card_count(Run.SEAT), dealt, tally(sight.moment, Run.SEAT), is_practice
    )


@kept
def draw_strip(cards: int, dealt: int, so_far: Tally, is_practice: bool) -> SafeString:
    return draw(
        "daily/progress.jinja",
        cards=cards,
        dealt=dealt,
        squares=squares(so_far),
        is_practice=is_practice,
    )


def overlay(table: Table, **kwargs: object) -> Overlay | None:
    game = table.game
    if game.daily_id is None:
        return None
    if table.is_playing:
        progress = draw_progress(Sight(table, Run.SEAT), is_practice=game.is_practice)
        return Overlay("daily/table.jinja", {"progress": progress})
    return Overlay("daily/table.jinja", {"ended": _ending(table)})


def _ending(table: Table) -> "RunEnding | None":
    if Result(table.seats).why_none:
        return None
    if table.game.is_practice:
        return RunEnding.of_practice(table)
    run = Run.objects.finished().filter(game=table.game).select_related("user", "game").first()
    return RunEnding.of(run) if run else None


@dataclass(frozen=True)
class Score:
    run: Run
    squares: list[Squares]
    is_viewers: bool

    @property
    def fate(self) -> str:
        return {1: "won", 2: "seen", 3: "lost"}[self.run.place or 0]


@dataclass(frozen=True)
class Scorecard:
    """One or two runs' scores. It names no card and no turn, so it spoils no deal."""

    scores: list[Score]  # the viewer's comes first

    @classmethod
    def of(cls, *, own: Run | None = None, friends: Run | None = None) -> Self:
        """Of one finished run, or of two at the same deal."""
        runs = filter(None, (own, friends))
        return cls([Score(run, squares(tally_of(run)), run is own) for run in runs])

    @property
    def verdict(self) -> str:
        """Which of two did better. Extra time is ranked apart, so a run with it neither beats nor
        loses to one without."""
        if len(self.scores) < 2:
            return ""
        own, friends = (score.run for score in self.scores)
        if own.extra_time != friends.extra_time:
            return _("No contest: only one had extra time.")
        if own.score == friends.score:
            return _("A dead heat!")
        if (own.score or 0) < (friends.score or 0):
            return _("You did better!")
        return _("%(name)s did better.") % {"name": friends.user}

    @property
    def drawn(self) -> SafeString:
        return draw("daily/scorecard.jinja", card=self)


@dataclass(frozen=True)
class RunEnding:
    """What a finished run's ending has for its player alone."""

    run: Run
    scorecard: Scorecard
    streak: int = 0

    @classmethod
    def of(cls, run: Run) -> Self:
        friends = run.challenge_id and shared_run(run.user_id, pk=run.challenge_id, date=run.date)
        return cls(
            run, Scorecard.of(own=run, friends=friends or None), run.user.runs.streak(run.date)
        )

    @classmethod
    def of_practice(cls, table: Table) -> Self:
        """Scored as a run is, but stored nowhere."""
        game, seat = table.game, table.seats[Run.SEAT]
        assert game.daily_id
        run = Run(user=seat.user, date=game.daily_id, game=game, place=seat.final_place)
        run.faults = len(faults(table.moment, Run.SEAT))
        run.seconds = int(thinking(table).total_seconds())
        return cls(run, Scorecard.of(own=run))
