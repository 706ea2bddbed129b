"""Suspending a player, lifting a suspension, and taking a name away."""

from django.db import transaction

from games import lobby, notices, play
from games.circles import members
from games.models import Actor, Status
from games.words import Refused
from zouave_site.accounts import names
from zouave_site.accounts.models import User

from . import audit, locks, renaming

SUSPEND = "Suspend"
LIFT = "Lift suspension"
RENAME = "Force a new name"
FORBID = "Forbid a former name"


@transaction.atomic
def suspend(user: User, moderator: User, reason: str) -> None:
    _lock(user, moderator)
    if not user.is_active:
        if _is_repeat(SUSPEND, user, moderator, reason):
            return
        raise Refused(f"{user} is suspended already.")
    leave_every_table(user, Actor.MODERATOR)
    members.step_down_everywhere(user)
    user.is_active = False
    user.end_sign_ins()
    user.save(update_fields=["is_active", "sign_in_round"])
    audit.note(moderator, user, SUSPEND, reason)


@transaction.atomic
def reinstate(user: User, moderator: User, reason: str) -> None:
    _lock(user, moderator)
    if user.is_active:
        if _is_repeat(LIFT, user, moderator, reason):
            return
        raise Refused(f"{user} is not suspended.")
    user.is_active = True
    user.save(update_fields=["is_active"])
    audit.note(moderator, user, LIFT, reason)
    notices.reinstated(user.pk)


@transaction.atomic
def take_name_away(user: User, moderator: User, reason: str, name: str) -> None:
    """Forbid the name that the moderator saw. Whoever has changed it since keeps the new one."""
    _lock(user, moderator)
    if renaming.goes_by(user, name):
        if user.must_choose_a_name:
            raise Refused(f"{user} has lost their name already.")
        audit.note(moderator, user, RENAME, reason)  # under the name that they had
        renaming.force(user)
        notices.renamed(user.pk)
    elif not (held := user.names.filter(key=names.key(name)).first()):
        raise Refused(f"{user} has never had that name.")
    elif not held.forbidden:
        user.forbid_name(name)
        audit.note(moderator, user, FORBID, reason)


def reason_for(sanction: str, user: User) -> str | None:
    latest = audit.about(user).filter(change_message__startswith=sanction).first()
    return latest.change_message.partition(": ")[2] if latest else None


def leave_every_table(user: User, actor: Actor) -> None:
    seated = user.seats.filter(ended_at=None).values_list("game", flat=True)
    for game_id in sorted({*seated, *user.invitations.values_list("game", flat=True)}):
        with play.editing(game_id) as table:
            seat = table.seat_of(user.pk)
            if table.game.status == Status.WAITING:
                lobby.give_up_seat(table, user)
            elif seat and table.is_playing and seat.number in table.position.contenders:
                play.leave(table, seat, actor)


def _is_repeat(sanction: str, user: User, moderator: User, reason: str) -> bool:
    latest = audit.sanctions_on(user).values_list("user", "change_message").first()
    return latest == (moderator.pk, f"{sanction}: {reason}")


def _lock(user: User, moderator: User) -> None:
    """Lock a player, and refuse if this moderator may not sanction them."""
    locks.lock_players([user])
    if user.deleted:
        raise Refused("That account has been deleted.")
    if user == moderator:
        raise Refused("You cannot sanction yourself.")
    if user.is_staff and not moderator.is_superuser:
        raise Refused("Only a superuser can sanction a moderator.")
    if user.seats.filter(game__status=Status.PLAYING, left=False, game__seats__user=moderator):
        raise Refused(f"You are playing against {user}, so this is for another moderator.")
