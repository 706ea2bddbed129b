"""What a circle's page, and the home page, show of circles."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.daily import ranking
from games.home.lists import NEVER, one_a_game, with_deals
from games.models import Circle, Dispute, Game, Membership, Message, Notice, Season, Seat
from games.words import a_few
from zouave_site.accounts.models import User

from . import notices, points, readiness, schedule, seasons, together

MAX_RUNNING = 30
MAX_FINISHED = 5
MAX_PICTURED = 8
MAX_ON_THE_ROLL = 6  # until a member asks for them all
MAX_AWAITED = 5


@dataclass(frozen=True)
class Race:
    """A season that is under way."""

    season: Season
    standings: list[points.Standing]  # empty until someone has points
    places_in_final: int  # if it is to have one
    final: Game | None  # the deal to watch
    closes_at: datetime | None  # unless it is too far off to matter
    awaited: str


@dataclass(frozen=True)
class Overview:
    own: Membership
    members: list[Membership]
    invited: list[Membership]
    removed: list[Membership]
    left_out: list[Membership]  # of the last round
    hindrance: str  # a sentence on why rounds leave the viewer out, if they do
    honoured: list[Membership]
    gathering: Game | None  # a table for those who are in one room
    running: list[Game]  # the viewer's own first, and of a match's deals one that waits for them
    finished: list[Game]
    races: list[Race]
    roll: list[Season]  # the latest first
    has_longer_roll: bool
    crowning: Season | None  # which the viewer has yet to see
    next_round: schedule.NextRound
    games_to_wait_for: int  # before a circle that runs itself deals again
    today: ranking.Ranking

    @property
    def pictured(self) -> list[Membership]:
        """The company, before it has honours: the viewer, and then the longest-standing."""
        active = [one for one in self.members if one.user.is_active]
        return sorted(active, key=lambda one: one != self.own)[:MAX_PICTURED]

    @property
    def unpictured(self) -> int:
        return sum(one.user.is_active for one in self.members) - len(self.pictured)

    @property
    def final(self) -> Game | None:
        return self.races[0].final if self.races else None

    @property
    def has_two_dealt_in(self) -> bool:
        return sum(one.dealt_in and one.user.is_active for one in self.members) > 1

    @property
    def turn(self) -> Game | None:
        """The most urgent of the circle's games that wait for the viewer."""
        waiting = [
            game
            for game in self.running
            for seat in game.seats.all()
            if seat.user_id == self.own.user_id and seat.is_awaited
        ]
        return min(waiting, key=lambda game: game.deadline or NEVER, default=None)

    @property
    def next_step(self) -> str:
        """The one thing that the page asks of the viewer, if anything."""
        own, circle = self.own, self.own.circle
        organising = circle.organiser_id == own.user_id
        by_hand = circle.every == Circle.Every.BY_HAND
        is_busy = self.next_round.waits_for or any(
            game.round and not game.is_for_fun for game in self.running
        )
        rows = (row for _, rows in self.today.lists for row in rows)
        steps = {
            "crowning": self.crowning is not None,
            "gather": self.gathering is not None,
            "play": self.turn is not None,
            "invite": len(self.members) == 1
            or (organising and circle.runs_itself and not circle.rounds),
            "deal-me-in": not own.dealt_in,
            "deal": organising and (by_hand or not circle.rounds) and not is_busy,
            "watch": self.final is not None,
            "warm-up": not own.user.is_warmed_up and not circle.rounds,
            "today": all(row.run.user_id != own.user_id for row in rows),
        }
        return next((step for step, applies in steps.items() if applies), "")


def of(own: Membership, *, whole_roll: bool = False) -> Overview:
    """A circle as one of its members sees it."""
    circle, viewer = own.circle, own.user
    everyone = list(circle.memberships.exclude(state=Membership.State.LEFT).select_related("user"))
    members = [membership for membership in everyone if membership.has_joined]
    users = {member.user_id: member.user for member in members if member.user.is_active}
    coming = schedule.next_round(circle)
    crowned = circle.seasons.filter(champions__isnull=False).distinct().order_by("-pk")
    roll = list(
        crowned.prefetch_related("champions")[: None if whole_roll else MAX_ON_THE_ROLL + 1]
    )
    unseen = viewer.notices.filter(kind=notices.Crowned.code, medium=Notice.ON_SITE)
    games = with_deals(circle.games.all())
    is_own = Exists(Seat.objects.filter(game=OuterRef("pk"), user=viewer))
    is_turn = Seat.objects.filter(game=OuterRef("pk"), user=viewer, number=OuterRef("awaited"))
    running = games.filter(ended_at=None).order_by(
        Exists(is_turn).desc(), is_own.desc(), "-created_at"
    )
    return Overview(
        own=own,
        members=members,
        invited=[one for one in everyone if one.state == Membership.State.INVITED],
        removed=[one for one in everyone if one.state == Membership.State.REMOVED],
        left_out=[member for member in members if member.left_out],
        hindrance=readiness.explain(own, readiness.hindrances(viewer, [circle.pk]).get(circle.pk)),
        honoured=sorted(
            (one for one in members if one.honours and one.user.is_active),
            key=lambda one: not one.wears_laurel,
        ),
        gathering=together.gathering(circle),
        running=one_a_game(running[: MAX_RUNNING * circle.deal_count], lambda game: game),
        finished=list(with_deals(circle.games.wholly_over()).order_by("-ended_at")[:MAX_FINISHED]),
        races=[_race(one, list(users.values()), viewer) for one in circle.seasons.under_way()],
        roll=roll if whole_roll else roll[:MAX_ON_THE_ROLL],
        has_longer_roll=len(roll) > MAX_ON_THE_ROLL and not whole_roll,
        crowning=roll[0] if roll and unseen.filter(season=roll[0]).exists() else None,
        next_round=coming,
        games_to_wait_for=coming.games_to_wait_for() if circle.runs_itself else 0,
        today=ranking.among(users, viewer.today),
    )


def _race(season: Season, members: list[User], viewer: User) -> Race:
    assert season.closes_at
    is_final = season.is_in_its_final
    standings = points.standings(season, None if is_final else members)
    is_near = timezone.now() >= season.closes_at - seasons.NEAR
    has_date = season.is_all_dealt or (is_near and not seasons.follows_one_undecided(season))
    awaited = User.objects.filter(pk__in=season.awaited().values("user")) if has_date else ()
    names = [str(user) for user in sorted(awaited, key=viewer.__ne__)]
    deals = with_deals(season.games_that_count()).filter(ended_at=None).order_by("deal_number")
    return Race(
        season=season,
        standings=standings if any(row.points for row in standings) else [],
        places_in_final=seasons.FINALISTS if not is_final and seasons.has_final(season) else 0,
        final=deals.first() if is_final else None,
        closes_at=season.closes_at if has_date else None,
        awaited=a_few(names, MAX_AWAITED),
    )


def renaming(circle: Circle) -> Dispute | None:
    """The case that took a circle's name away, until its organiser chooses another."""
    if circle.stock_name != Circle.StockName.PLAIN:
        return None
    return circle.disputes.filter(ruling=Dispute.Ruling.RENAME).last()


def memberships(user: User) -> list[tuple[Membership, str]]:
    """A player's circles and invitations, each with why its rounds leave them out, if they do."""
    unread = Message.objects.filter(circle=OuterRef("circle"))
    own = user.memberships.welcome().select_related("circle__organiser")
    own = own.annotate(has_unread=Exists(unread.unread(user.pk, OuterRef("read_up_to"))))
    hindrances = readiness.hindrances(user, [membership.circle_id for membership in own])
    return [(one, readiness.explain(one, hindrances.get(one.circle_id))) for one in own]
