"""Making a circle, who is in it, and what they say there."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max, Q
from django.forms import model_to_dict
from django.utils import timezone
from django.utils.translation import gettext as _

from games import limits
from games.lobby.dealing import SETUP
from games.models import Circle, Dispute, Game, Membership, Season
from games.models.game import new_game_id
from games.models.talk import Remark
from games.play.table import Table
from games.table import publishing
from games.talk import messages
from games.words import Refused
from zouave_site.accounts import names
from zouave_site.accounts.models import User

from . import notices, schedule

State = Membership.State
MAX_MEMBERS = 100
MAX_CIRCLES = 20  # for each player
DOUBLE_TAP = timedelta(seconds=10)


def find(link: str, user_id: int | None) -> Circle | None:
    """The circle that has this link. A link that has been replaced still works for members, and for
    invited players."""
    circles = Circle.objects.exclude(organiser=None).select_related("organiser")
    own = Membership.objects.welcome().filter(user=user_id or 0).values("circle")
    return (
        circles.filter(Q(organiser__is_active=True) | Q(pk__in=own), link=link).first()
        or circles.filter(old_links=link, pk__in=own).first()
    )


@contextmanager
def editing(circle: Circle) -> Iterator[None]:
    """Lock a circle, read it afresh, and afterwards have its members' pages redraw."""
    with transaction.atomic():
        circle.refresh_from_db(from_queryset=Circle.objects.select_for_update(no_key=True))
        if circle.organiser_id is None:
            raise Refused(_("This circle has closed."))
        users = circle.memberships.welcome().values_list("user", flat=True)
        before = set(users.all())
        yield
        publishing.refresh_homes(before.union(users))


@transaction.atomic
def create(organiser: User, name: str, **fields: Any) -> Circle:
    User.objects.lock(organiser)
    recent = organiser.organising.filter(created_at__gt=timezone.now() - DOUBLE_TAP)
    if "origin" not in fields and (same := recent.filter(name=name).first()):
        return same
    _require_room_for_a_circle(organiser)
    limits.NEW_CIRCLES.spend(organiser.pk)
    circle = Circle(organiser=organiser, name=name, **fields)
    schedule.begin(circle)
    circle.save()
    circle.memberships.create(user=organiser)
    return circle


def create_at(table: Table, user: User) -> Circle:
    """At a locked table: make its players a circle, or find the one that they have been made."""
    game = table.game
    if not (table.seat_of(user.pk) and game.is_wholly_over and table.has_several_people):
        raise Refused(
            _("A circle can be made by the players of a finished game with other people.")
        )
    if made := Circle.objects.filter(origin=game).first():
        if not made.memberships.welcome().filter(user=user).exists():
            raise Refused(
                _("This table has been made a circle already. Ask a member for its link.")
            )
        return made
    setup = {} if game.is_live else model_to_dict(game, SETUP)
    if not (invited := table.invitees_of(user.pk)):
        raise Refused(_("Nobody from this game can join a circle with you."))
    setup["stock_name"] = Circle.StockName.values[user.today.weekday()]
    circle = create(user, "", origin=game, every=Circle.Every.WHEN_OVER, **setup)
    for user_id in invited:
        circle.memberships.create(user_id=user_id, state=State.INVITED)
    notices.Invited.post(circle, invited)
    publishing.refresh_homes(invited)
    return circle


def join(circle: Circle, user: User) -> None:
    """Join a circle. A member who was sitting out is dealt in again."""
    with editing(circle):
        member = circle.memberships.filter(user=user).first()
        member = member or Membership(circle=circle, user=user, state=State.INVITED)
        if member.state == State.REMOVED:
            raise Refused(
                _("The organiser removed you from this circle, and has to allow you back.")
            )
        if not member.has_joined:
            _require_room_for_a_member(circle)
            User.objects.lock(user)
            _require_room_for_a_circle(user)
            member.state, member.joined_at = State.JOINED, timezone.now()
            member.read_up_to = circle.messages.aggregate(last=Max("pk", default=0))["last"]
        member.dealt_in = True
        member.save()
        if circle.organiser and not circle.organiser.is_active:
            _hand_over(circle)
        schedule.plan(circle)


def sit_out(circle: Circle, user: User) -> None:
    with editing(circle):
        if not circle.memberships.joined().filter(user=user).update(dealt_in=False):
            raise Refused(_("You are not in this circle."))


def leave(circle: Circle, user: User) -> None:
    """Leave a circle, or decline its invitation. Games that have been dealt are played out."""
    with editing(circle):
        if not circle.memberships.welcome().filter(user=user).update(state=State.LEFT):
            raise Refused(_("You are not in this circle."))
        if circle.organiser == user and not _hand_over(circle):
            close(circle)
        schedule.plan(circle)
        _shut_out_watchers(circle)


def remove(circle: Circle, organiser: User, member: User) -> None:
    with editing(circle):
        require_organiser(circle, organiser)
        if member == organiser:
            raise Refused(_("You cannot remove yourself. Leave the circle instead."))
        if circle.memberships.welcome().filter(user=member).update(state=State.REMOVED):
            notices.Expelled.post(circle, member)
            schedule.plan(circle)
            _shut_out_watchers(circle)


def allow_back(circle: Circle, organiser: User, user_id: int) -> None:
    with editing(circle):
        require_organiser(circle, organiser)
        circle.memberships.filter(user=user_id, state=State.REMOVED).update(state=State.LEFT)


def replace_link(circle: Circle, organiser: User, old_link: str) -> bool:
    """Replace this link, and say whether it was still to be. So a second tap is harmless."""
    with editing(circle):
        require_organiser(circle, organiser)
        if circle.link != old_link:
            return False
        circle.old_links.create(link=circle.link)
        circle.link = new_game_id()
        circle.save()
    return True


def close(circle: Circle) -> None:
    """Close a locked circle. Its games stay with their players, and reported talk with its case."""
    notices.Closed.post(circle)
    circle.organiser = circle.origin = circle.next_round_at = None
    circle.name, circle.stock_name = "", Circle.StockName.CLOSED
    circle.save()
    circle.memberships.update(state=State.LEFT)
    circle.seasons.update(stage=Season.Stage.OVER, closes_at=None, due_at=None)
    circle.messages.filter(reports=None).delete()
    _shut_out_watchers(circle)


def take_name_away(circle: Circle) -> None:
    circle.name, circle.stock_name = "", Circle.StockName.PLAIN
    circle.save()
    notices.Unnamed.post(circle)


def require_allowed_name(circle: Circle, name: str) -> None:
    ruled = circle.disputes.filter(ruling=Dispute.Ruling.RENAME).exclude(reported_name="")
    if any(names.shapes(name) & names.shapes(case.reported_name) for case in ruled):
        raise Refused(_("A moderator took that name away from this circle. Choose another."))


def step_down_everywhere(user: User) -> None:
    """Hand over a suspended player's circles. One with nobody to take over waits, and takes no new
    member."""
    for circle in user.organising.order_by("pk"):
        with editing(circle):
            _hand_over(circle, active_only=True)


def leave_every_circle(user: User) -> None:
    for membership in user.memberships.welcome().select_related("circle").order_by("circle"):
        leave(membership.circle, user)
    user.memberships.all().delete()


def withdraw_invitations(user: User, *, from_circles_of: User) -> None:
    user.memberships.filter(state=State.INVITED, circle__organiser=from_circles_of).delete()


def lock_the_willing(circle: Circle) -> list[User]:
    """Lock the members who want to be dealt in. A deletion, a suspension and a holiday lock the
    player too, so each comes wholly before the deal or wholly after it."""
    willing = circle.memberships.joined().filter(dealt_in=True).values("user")
    users = User.objects.filter(pk__in=willing).select_for_update(no_key=True).order_by("pk")
    return [user for user in users if user.is_active]


def require_organiser(circle: Circle, user: User) -> None:
    if circle.organiser != user:
        raise Refused(_("Only the circle's organiser can do that."))


def _hand_over(circle: Circle, *, active_only: bool = False) -> bool:
    """Make the longest-standing member the organiser. Says whether there was one."""
    others = circle.memberships.joined().exclude(user=circle.organiser_id or 0)
    heir = others.active().first() or (None if active_only else others.first())
    if heir:
        circle.organiser_id = heir.user_id
        circle.save()
        notices.MadeOrganiser.post(circle)
    return heir is not None


def _shut_out_watchers(circle: Circle) -> None:
    """Revise the circle's running games, so that their sockets check again who may watch. It runs
    after the commit, because a game must never be locked while a circle is."""

    def touch() -> None:
        with transaction.atomic():
            running = Game.objects.filter(circle=circle, ended_at=None).lock()
            running.revise()

    transaction.on_commit(touch, robust=True)


def _require_room_for_a_member(circle: Circle) -> None:
    if circle.memberships.joined().count() >= MAX_MEMBERS:
        why = _("This circle is full: it has %(count)d members.")
        raise Refused(why % {"count": MAX_MEMBERS})


def _require_room_for_a_circle(user: User) -> None:
    if user.memberships.joined().count() >= MAX_CIRCLES:
        why = _("You are in %(count)d circles already. Leave one first.")
        raise Refused(why % {"count": MAX_CIRCLES})


def say(circle: Circle, user: User, said: Remark | str) -> None:
    limits.MESSAGES.spend(user.pk)
    with editing(circle):
        if not circle.memberships.joined().filter(user=user).exists():
            raise Refused(_("Only a circle's members can talk there."))
        circle.messages.create(author=user, **messages.as_stored(said))
