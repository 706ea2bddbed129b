"""What a circle's page, and the home page, show of circles."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Exists, OuterRef, Prefetch

from games.daily import ranking
from games.models import Circle, Dispute, Game, Membership, Message, Seat
from zouave_site.accounts.models import User

from . import readiness, standings

MAX_RUNNING = 30
MAX_FINISHED = 5


@dataclass(frozen=True)
class Overview:
    members: list[Membership]
    invited: list[Membership]
    removed: list[Membership]
    left_out: list[Membership]  # of the last round
    hindrance: str  # a sentence on why rounds leave the viewer out, if they do
    in_fez: User | None
    running: list[Game]  # the viewer's own first
    finished: list[Game]
    standings: list[standings.Standing]
    today: ranking.Ranking


def of(own: Membership, month: date) -> Overview:
    """A circle as one of its members sees it."""
    circle, viewer = own.circle, own.user
    everyone = list(circle.memberships.exclude(state=Membership.State.LEFT).select_related("user"))
    members = [membership for membership in everyone if membership.has_joined]
    users = {member.user_id: member.user for member in members if member.user.is_active}
    games = circle.games.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))
    is_own = Exists(Seat.objects.filter(game=OuterRef("pk"), user=viewer))
    running = games.filter(ended_at=None).order_by(is_own.desc(), "-created_at")
    return Overview(
        members=members,
        invited=[one for one in everyone if one.state == Membership.State.INVITED],
        removed=[one for one in everyone if one.state == Membership.State.REMOVED],
        left_out=[member for member in members if member.left_out],
        hindrance=readiness.explain(own, readiness.hindrances(viewer, [circle.pk]).get(circle.pk)),
        in_fez=users.get(circle.fez_wearer() or 0),
        running=list(running[:MAX_RUNNING]),
        finished=list(games.filter(ended_at__isnull=False).order_by("-ended_at")[:MAX_FINISHED]),
        standings=standings.of_month(circle, month, list(users.values())),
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
