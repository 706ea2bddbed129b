"""What a circle's page, and the home page, show of circles."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Exists, OuterRef

from games.daily import ranking
from games.home.lists import NEVER, one_a_game, with_deals
from games.models import Circle, Dispute, Game, Membership, Message, Seat
from zouave_site.accounts.models import User

from . import readiness, schedule, standings, together
from .standings import Champions

MAX_RUNNING = 30
MAX_FINISHED = 5
MAX_PICTURED = 8


@dataclass(frozen=True)
class Overview:
    own: Membership
    members: list[Membership]
    invited: list[Membership]
    removed: list[Membership]
    left_out: list[Membership]  # of the last round
    hindrance: str  # a sentence on why rounds leave the viewer out, if they do
    in_fez: list[User]
    gathering: Game | None  # a table for those who are in one room
    running: list[Game]  # the viewer's own first, and of a match's deals one that waits for them
    finished: list[Game]
    standings: list[standings.Standing]
    champions: list[Champions]
    games_to_wait_for: int  # before a circle that runs itself deals again
    today: ranking.Ranking

    @property
    def pictured(self) -> list[Membership]:
        """Those who stand beside the fez: the viewer, and then the longest-standing."""
        others = [one for one in self.members if one.user.is_active and one.user not in self.in_fez]
        return sorted(others, key=lambda one: one != self.own)[:MAX_PICTURED]

    @property
    def unpictured(self) -> int:
        active = sum(one.user.is_active for one in self.members)
        return active - len(self.pictured) - len(self.in_fez)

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
        rows = (row for _, rows in self.today.lists for row in rows)
        steps = {
            "gather": self.gathering is not None,
            "play": self.turn is not None,
            "invite": len(self.members) == 1
            or (organising and circle.runs_itself and not circle.rounds),
            "deal-me-in": not own.dealt_in,
            "deal": organising and not self.running and (by_hand or not circle.rounds),
            "warm-up": not own.user.is_warmed_up and not circle.rounds,
            "today": all(row.run.user_id != own.user_id for row in rows),
        }
        return next((step for step, applies in steps.items() if applies), "")


def of(own: Membership, month: date) -> Overview:
    """A circle as one of its members sees it."""
    circle, viewer = own.circle, own.user
    everyone = list(circle.memberships.exclude(state=Membership.State.LEFT).select_related("user"))
    members = [membership for membership in everyone if membership.has_joined]
    users = {member.user_id: member.user for member in members if member.user.is_active}
    wearers = circle.fez_wearers()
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
        in_fez=[user for user in users.values() if user.pk in wearers],
        gathering=together.gathering(circle),
        running=one_a_game(running[: MAX_RUNNING * circle.deal_count], lambda game: game),
        finished=list(with_deals(circle.games.wholly_over()).order_by("-ended_at")[:MAX_FINISHED]),
        standings=standings.of_month(circle, month, list(users.values())),
        champions=standings.champions_before(circle, month, list(users.values())),
        games_to_wait_for=schedule.games_to_wait_for(circle) if circle.runs_itself else 0,
        today=ranking.among(users, viewer.today),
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
