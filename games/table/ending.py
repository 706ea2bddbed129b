"""The end of a game: who won, the honours, and what the viewer can do next."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.daily.overlay import RunEnding
from games.matches.overlay import Line, lines
from games.matches.scoreboard import Scoreboard, result_of
from games.models import Actor, Circle, Evening, Game, Membership, Run, Seat, Status
from games.play.results import Result
from games.play.review import Fate, Review
from games.play.table import Table
from games.rooms.overlay import Score, score_at
from games.rules.referee import judge

from .engine import url
from .sitters import portrait_of


@dataclass(frozen=True)
class Rematch:
    game: Game
    seated: set[int | None]
    invited: set[int]

    @classmethod
    def of(cls, last: Game) -> "Rematch | None":
        game = Game.objects.filter(follows=last.first_deal_id).select_related("host").first()
        if not game:
            return None
        invited = game.invitations.filter(removed=False).values_list("user", flat=True)
        return cls(game, set(game.seats.values_list("user", flat=True)), set(invited))

    @property
    def is_open_to_all(self) -> bool:
        return self.game.status == Status.WAITING and not self.game.keeps_its_seats

    def has_taken_along(self, seat: Seat) -> bool:
        """Whether it is the same evening's, and has kept this player's seat without asking."""
        same_evening = seat.game.evening_id and seat.game.evening_id == self.game.evening_id
        return bool(same_evening) and seat.user_id in self.seated

    def waits_for(self, seat: Seat) -> bool:
        """Whether the player who had this seat in the last game is invited, and has not joined."""
        return seat.user_id in self.invited and seat.user_id not in self.seated


@dataclass(frozen=True)
class Honour:
    title: str
    seats: list[Seat]  # who share it
    deed: str
    replay: str = ""  # the address of its moment
    link_label: str = ""  # for screen readers, of the link to that


@dataclass(frozen=True)
class Feat:
    """Something that one player did in one deal."""

    seat: Seat
    count: int
    at: int = 0  # where the replay shows it
    text: str = ""

    @property
    def replay(self) -> str:
        return f"{url('replay', self.seat.game_id)}?at={self.at}"


def honours(reviews: Sequence[Review]) -> list[Honour]:
    found = (_sharpest_eye(reviews), _longest_run(reviews), _slyest_hand(reviews))
    return [honour for honour in found if honour]


def _sharpest_eye(reviews: Sequence[Review]) -> Honour | None:
    seats, best = _leaders(
        [
            Feat(seat, tally.right_calls)
            for review in reviews
            for seat, tally in zip(review.table.seats, review.tallies(), strict=True)
        ]
    )
    if not best:
        return None
    deed = ngettext("%(count)d right call", "%(count)d right calls", best) % {"count": best}
    return Honour(_("Sharpest eye"), seats, deed)


def _longest_run(reviews: Sequence[Review]) -> Honour | None:
    runs = [run for review in reviews for run in _runs(review)]
    best = max((run.count for run in runs), default=0)
    if best < 2:
        return None
    longest = [run for run in runs if run.count == best]
    seats = list({run.seat.occupant: run.seat for run in longest}.values())
    deed = ngettext("%(count)d card in one turn", "%(count)d cards in one turn", best)
    return Honour(
        _("Longest run"), seats, deed % {"count": best}, longest[0].replay, _("See it: longest run")
    )


def _runs(review: Review) -> Iterator[Feat]:
    """Cards shed in one turn, none of them wrongly, and none by a stand-in."""
    for placements in (moment.position.open for moment in review.moments):
        shed = [placement for placement in placements if placement.on.kind != "own"]
        if shed and not any(judge(one) or review.actor_of(one) == Actor.STAND_IN for one in shed):
            yield Feat(review.table.seats[shed[0].seat], len(shed), shed[0].number)


def _slyest_hand(reviews: Sequence[Review]) -> Honour | None:
    missed = [
        Feat(review.table.seats[slip.finding.placement.seat], 1, slip.at, slip.text)
        for review in reviews
        for slip in review.slips
        if slip.fate == Fate.MISSED and not slip.by_clock
    ]
    seats, best = _leaders(missed)
    if not best:
        return None
    sharers = {seat.occupant for seat in seats}
    last = next(feat for feat in reversed(missed) if feat.seat.occupant in sharers)
    if len(seats) > 1:
        tally = ngettext(
            "%(count)d mistake uncalled each.", "%(count)d mistakes uncalled each.", best
        )
    else:
        tally = ngettext("%(count)d mistake uncalled.", "%(count)d mistakes uncalled.", best)
    deed = " ".join([tally % {"count": best}, last.text])
    return Honour(_("Got away with it"), seats, deed, last.replay, _("See it: got away with it"))


def _leaders(feats: list[Feat]) -> tuple[list[Seat], int]:
    """Whose feats add up to the most, and how much that is."""
    seats, totals = {feat.seat.occupant: feat.seat for feat in feats}, Counter[object]()
    for feat in feats:
        totals[feat.seat.occupant] += feat.count
    best = max(totals.values(), default=0)
    return [seat for who, seat in seats.items() if totals[who] == best], best


@dataclass(frozen=True)
class InCircle:
    """How a viewer and a table stand with the table's circle."""

    is_member: bool
    rematch_counts: bool | None  # None unless it is a circle's finished game, or its rematch


@dataclass(frozen=True)
class Finisher:
    name: str
    portrait: str
    is_viewer: bool
    left: bool

    @property
    def name_or_you(self) -> str:
        return _("You") if self.is_viewer else self.name


@dataclass(frozen=True)
class Podium:
    """A match can have several winners or losers. A void has nobody."""

    winners: list[Finisher]
    losers: list[Finisher]  # none in a dead heat
    deals_to_go: int = 0  # if it is for one deal of a match, and has only that deal's winner

    @property
    def fate(self) -> Literal["void", "won", "lost", "seen"]:
        if not self.winners:
            return "void"
        if any(winner.is_viewer for winner in self.winners):
            return "won"
        return "lost" if any(loser.is_viewer for loser in self.losers) else "seen"


@dataclass(frozen=True)
class Award:
    honour: Honour
    names: list[str]


@dataclass(frozen=True)
class Button:
    label: str
    address: str
    id: str = ""
    posts: bool = False  # or it is a link
    primary: bool = False


@dataclass(frozen=True)
class Ending:
    """For `table/ending.jinja`."""

    podium: Podium
    order: list[Finisher]  # from the winner down; empty if the game was voided
    scoreboard: list[Line]  # of a match, which takes the place of the order
    evening: Score | None
    follow: str  # the address of a rematch that the viewer has been seated at
    buttons: list[Button]
    challenger: str  # who has asked the viewer for a rematch
    rematch_would_not_count: bool
    why_unrated: str  # of a game that was to be rated
    awards: list[Award]
    of_run: RunEnding | None  # which takes the place of the podium and the buttons


class Outcome:
    """What all viewers' endings share. It makes its queries when it is created."""

    def __init__(self, table: Table, board: Scoreboard | None) -> None:
        self.table, self.game, self.board = table, table.game, board
        self.deals_to_go = len(board.in_play) if board else 0
        self.whole = result_of(table.seats, board)
        # While other deals go on, the ending is of this one alone.
        self.result = Result(table.seats) if self.deals_to_go else self.whole
        self.rematch = Rematch.of(self.game)
        self.honours = honours([Review(each) for each in self._tables_that_count()])
        self.invitees = {pk: table.invitees_of(pk) for pk in table.user_ids}
        self.circle_buttons = self._circle_buttons()
        self.of_run = self._of_run()
        self.evening = score_at(self.game)

    def ending(self, seat: Seat | None, circle: InCircle) -> Ending:
        rematch = self.rematch
        order = _finishers([finish.seat for finish in self.result.finishes], seat)
        challenger = str(rematch.game.host) if seat and rematch and rematch.waits_for(seat) else ""
        may_rematch = bool(challenger or (seat and not rematch and not self.deals_to_go))
        replay = Button(_("See every mistake"), url("replay", self.game.pk) + "#sheet")
        buttons = [
            self._next_step(seat),
            self._change_players(seat),
            replay,
            self._to_circle(seat, circle),
        ]
        return Ending(
            podium=self._podium(order, seat),
            order=order,
            scoreboard=lines(self.whole, seat.user_id if seat else None) if self.board else [],
            evening=self.evening,
            follow=url("table", rematch.game.pk)
            if seat and rematch and rematch.has_taken_along(seat)
            else "",
            buttons=[replay] if self.deals_to_go else [button for button in buttons if button],
            challenger=challenger,
            rematch_would_not_count=may_rematch and circle.rematch_counts is False,
            why_unrated=self._why_unrated(),
            awards=[
                Award(honour, [one.name_or_you for one in _finishers(honour.seats, seat)])
                for honour in self.honours
            ],
            of_run=self.of_run if seat else None,
        )

    def _tables_that_count(self) -> list[Table]:
        deals = [deal for deal in self.result.deals if self.result.finishes and not deal.void]
        return [
            self.table if deal == self.game else Table(deal, list(deal.seats.all()))
            for deal in deals
        ]

    def _podium(self, order: list[Finisher], seat: Seat | None) -> Podium:
        winners = _finishers(self.result.winners, seat) or order  # all of a dead heat
        losers = [] if self.deals_to_go else _finishers(self.result.zouaved, seat)
        return Podium(winners, losers, self.deals_to_go)

    def _why_unrated(self) -> str:
        if self.table.is_for_rating and self.game.rated == Game.Rated.NO:
            return _("It is not rated, since fewer than two players placed a card.")
        return ""

    def _of_run(self) -> RunEnding | None:
        if self.game.daily_id is None or self.result.why_none:
            return None
        if self.game.is_practice:
            return RunEnding.of_practice(self.table)
        run = Run.objects.finished().filter(game=self.game).select_related("user", "game").first()
        return RunEnding.of(run) if run else None

    def _next_step(self, seat: Seat | None) -> Button | None:
        game, rematch = self.game, self.rematch
        if game.is_practice:
            address = url("daily", game.daily_id)
            return Button(_("Practise it again"), address, "practise", posts=True, primary=True)
        if game.daily_id:
            return Button(
                _("See the ranking"), url("daily", game.daily_id), "ranking", primary=True
            )
        if seat is None:
            return None
        if rematch.waits_for(seat) if rematch else self._has_rivals_left(seat):
            address = url("join", rematch.game.pk) if rematch else url("rematch", game.pk)
            return Button(_("Rematch"), address, "rematch", posts=True, primary=True)
        if rematch and (seat.user_id in rematch.seated or rematch.is_open_to_all):
            address = url("table", rematch.game.pk)
            return Button(_("Go to the rematch"), address, "to-rematch", primary=True)
        return Button(_("New table"), url("new_table"), "another", primary=True)

    def _has_rivals_left(self, seat: Seat) -> bool:
        return bool(self.invitees[seat.user_id or 0]) or any(s.is_bot for s in self.table.seats)

    def _change_players(self, seat: Seat | None) -> Button | None:
        if not (seat and self.game.evening_id) or self.rematch or Evening.is_over_after(self.game):
            return None
        address = f"{url('rematch', self.game.pk)}?gather"
        return Button(_("Let others join"), address, "gather", posts=True)

    def _to_circle(self, seat: Seat | None, circle: InCircle) -> Button | None:
        address = url("circle_of_table", self.game.pk)
        if circle.is_member:
            return Button(_("To the circle"), address, "to-circle")
        label = self.circle_buttons.get(seat.user_id or 0) if seat else None
        return Button(label, address, "make-circle", posts=True) if label else None

    def _circle_buttons(self) -> dict[int, str]:
        """Their labels, for the players who can go to the circle that this table was made, or who
        have someone to make one with and are not all in one already."""
        game = self.game
        if game.circle_id or (game.evening and game.evening.circle_id) or len(self.invitees) < 2:
            return {}
        circles = defaultdict(set)
        theirs = Membership.objects.welcome().filter(user__in=self.table.user_ids)
        for circle_id, user_id in theirs.values_list("circle", "user"):
            circles[circle_id].add(user_id)
        if made := Circle.objects.filter(origin=game.first_deal_id).first():
            return dict.fromkeys(circles[made.pk], _("To our circle"))
        return {
            pk: _("Make us a circle")
            for pk, others in self.invitees.items()
            if others and not any({pk, *others} <= members for members in circles.values())
        }


def _finishers(seats: list[Seat], viewers: Seat | None) -> list[Finisher]:
    own = viewers.occupant if viewers else None
    return [
        Finisher(one.name, portrait_of(one), one.occupant == own, one.left and not one.is_bot)
        for one in seats
    ]
