"""What a circle's page, and the home page, show of circles."""

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.daily import ranking
from games.home.lists import NEVER, one_a_game, with_deals, with_results
from games.models import Circle, Dispute, Game, Membership, Message, Notice, Season, Seat
from games.words import a_few
from zouave_site.accounts.models import User

from . import notices, points, readiness, schedule, seasons, together

MAX_RUNNING = 30
MAX_FINISHED = 5
MAX_PICTURED = 8
MAX_ON_THE_ROLL = 6  # until a member asks for them all
MAX_AWAITED = 5


class Race:
    """A season that is under way."""

    def __init__(self, season: Season, members: list[User], viewer: User) -> None:
        assert season.closes_at
        self.season, is_final = season, season.is_in_its_final
        standings = points.standings(season, None if is_final else members)
        self.standings = standings if any(row.points for row in standings) else []
        is_to_have_final = not is_final and seasons.has_final(season)
        self.places_in_final = seasons.FINALISTS if is_to_have_final else 0
        deals = season.games_that_count().filter(ended_at=None).order_by("deal_number")
        self.final = with_deals(deals).first() if is_final else None  # the deal to watch

        is_near = timezone.now() >= season.closes_at - seasons.NEAR
        has_date = season.is_all_dealt or (is_near and not seasons.follows_one_undecided(season))
        self.closes_at = season.closes_at if has_date else None  # or it is too far off to matter
        awaited = User.objects.filter(pk__in=season.awaited().values("user")) if has_date else ()
        names = [str(user) for user in sorted(awaited, key=viewer.__ne__)]
        self.awaited = a_few(names, MAX_AWAITED)


class Overview:
    """A circle as one of its members sees it."""

    def __init__(self, own: Membership, *, whole_roll: bool = False) -> None:
        self.own, circle, viewer = own, own.circle, own.user
        everyone = circle.memberships.exclude(state=Membership.State.LEFT).select_related("user")
        self.members = [one for one in everyone if one.has_joined]
        self.invited = [one for one in everyone if one.state == Membership.State.INVITED]
        self.removed = [one for one in everyone if one.state == Membership.State.REMOVED]
        self.left_out = [one for one in self.members if one.left_out]  # of the last round
        active = [one for one in self.members if one.user.is_active]
        honoured = (one for one in active if one.honours)
        self.honoured = sorted(honoured, key=lambda one: not one.wears_laurel)
        # The company, before it has honours: the viewer, and then the longest-standing.
        self.pictured = sorted(active, key=lambda one: one != own)[:MAX_PICTURED]
        self.unpictured = len(active) - len(self.pictured)
        self.has_two_dealt_in = sum(one.dealt_in for one in active) > 1

        self.gathering = together.gathering(circle)
        self.running = _running(circle, viewer)
        finished = circle.games.wholly_over().order_by("-ended_at")
        self.finished = list(with_results(finished)[:MAX_FINISHED])
        users = {one.user_id: one.user for one in active}
        self.today = ranking.among(users, viewer.today)
        self.races = [Race(one, [*users.values()], viewer) for one in circle.seasons.under_way()]

        crowned = circle.seasons.filter(champions__isnull=False).distinct().order_by("-pk")
        roll = crowned.prefetch_related("champions")[: None if whole_roll else MAX_ON_THE_ROLL + 1]
        self.roll = list(roll)[: None if whole_roll else MAX_ON_THE_ROLL]
        self.has_longer_roll = len(roll) > len(self.roll)
        unseen = viewer.notices.filter(kind=notices.Crowned.code, medium=Notice.ON_SITE)
        self.crowning = roll[0] if roll and unseen.filter(season=roll[0]).exists() else None

        self.next_round = schedule.next_round(circle)
        self.games_to_wait_for = self.next_round.games_to_wait_for() if circle.runs_itself else 0
        hindrance = readiness.hindrances(viewer, [circle.pk]).get(circle.pk)
        self.hindrance = readiness.explain(own, hindrance)

    @property
    def final(self) -> Game | None:
        return self.races[0].final if self.races else None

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


def _running(circle: Circle, viewer: User) -> list[Game]:
    """The viewer's own first, and of a match's deals one that waits for them."""
    own = Seat.objects.filter(game=OuterRef("pk"), user=viewer)
    games = with_deals(circle.games.filter(ended_at=None)).order_by(
        Exists(own.filter(number=OuterRef("awaited"))).desc(), Exists(own).desc(), "-created_at"
    )
    return one_a_game(games[: MAX_RUNNING * circle.deal_count])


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
