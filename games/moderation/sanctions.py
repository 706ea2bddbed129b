"""Suspending a player, lifting a suspension, and taking a name away."""

from django.db import transaction
from django.db.models import F, Q

from games.circles import members
from games.lobby import seating
from games.models import Game, Sanction, Status
from games.play import writer
from games.players import locks, renaming
from games.words import Refused
from zouave_site.accounts import names
from zouave_site.accounts.models import User

from . import audit, notices

SUSPEND = Sanction.Kind.SUSPEND
LIFT = Sanction.Kind.LIFT
RENAME = Sanction.Kind.RENAME
FORBID = Sanction.Kind.FORBID


@transaction.atomic
def suspend(user: User, moderator: User, reason: str) -> None:
    _lock(user, moderator)
    if not user.is_active:
        if _is_repeat(SUSPEND, user, moderator, reason):
            return
        raise Refused(f"{user} is suspended already.")
    leave_every_table(user)
    members.step_down_everywhere(user)
    user.is_active = False
    user.end_sign_ins()
    user.save(update_fields=["is_active", "sign_in_round"])
    _record(SUSPEND, user, moderator, reason)


@transaction.atomic
def reinstate(user: User, moderator: User, reason: str) -> None:
    _lock(user, moderator)
    if user.is_active:
        if _is_repeat(LIFT, user, moderator, reason):
            return
        raise Refused(f"{user} is not suspended.")
    user.is_active = True
    user.save(update_fields=["is_active"])
    _record(LIFT, user, moderator, reason)
    notices.Reinstated.post(user)


@transaction.atomic
def take_name_away(user: User, moderator: User, reason: str, name: str) -> None:
    """Forbid the name that the moderator saw. Whoever has changed it since keeps the new one."""
    _lock(user, moderator)
    if renaming.goes_by(user, name):
        if user.must_choose_a_name:
            raise Refused(f"{user} has lost their name already.")
        _record(RENAME, user, moderator, reason)  # first, so that the log has the old name
        renaming.force(user)
        notices.Renamed.post(user)
    elif not (held := user.names.filter(key=names.key(name)).first()):
        raise Refused(f"{user} has never had that name.")
    elif not held.forbidden:
        user.forbid_name(name)
        _record(FORBID, user, moderator, reason)


def reason_for(kind: Sanction.Kind, user: User) -> str | None:
    """The words for the player, from their latest sanction of this kind."""
    latest = user.sanctions.filter(kind=kind).first()
    return latest.reason_shown if latest else None


def export(user: User) -> list[dict[str, object]]:
    """A player's sanctions, for the download of their data."""
    return [{"action_time": one.at, "change_message": str(one)} for one in user.sanctions.all()]


def leave_every_table(user: User) -> None:
    """Take a locked player from their tables. A leave can set bots playing a whole game out, so
    running games are only marked here, and the clock takes them one at a time."""
    theirs = Q(pk__in=user.seats.values("game")) | Q(pk__in=user.invitations.values("game"))
    games = Game.objects.filter(theirs)
    for game_id in list(games.filter(status=Status.WAITING).values_list("pk", flat=True)):
        with writer.editing(game_id) as table:
            seating.give_up_seat(table, user)
    user.seats.filter(ended_at=None, left=False).update(must_leave=True)
    games.filter(status=Status.PLAYING).update(due_at=F("created_at"))
    games.revise(talk_revision=F("talk_revision") + 1)  # so that open pages redraw


def _record(kind: Sanction.Kind, user: User, moderator: User, reason: str) -> None:
    sanction = Sanction(kind=kind, player=user, moderator=moderator)
    sanction.give_reason(reason)
    sanction.save()
    audit.note(moderator, user, kind.label, reason)


def _is_repeat(kind: Sanction.Kind, user: User, moderator: User, reason: str) -> bool:
    """Whether the form that gave the player's latest sanction has been sent again."""
    if not (last := user.sanctions.first()):
        return False
    return (last.kind, last.moderator_id, last.reason_at_the_desk) == (kind, moderator.pk, reason)


def _lock(user: User, moderator: User) -> None:
    """Lock a player, and refuse if this moderator may not sanction them."""
    locks.lock_players([user])
    if user.deleted:
        raise Refused("That account has been deleted.")
    if user.is_guest:
        raise Refused("A guest meets no other player, and cannot be sanctioned.")
    if user == moderator:
        raise Refused("You cannot sanction yourself.")
    if user.is_staff and not moderator.is_superuser:
        raise Refused("Only a superuser can sanction a moderator.")
    if user.seats.filter(game__status=Status.PLAYING, left=False, game__seats__user=moderator):
        raise Refused(f"You are playing against {user}, so this is for another moderator.")
