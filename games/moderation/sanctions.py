"""Suspending a player, lifting a suspension, and taking a name away."""

from django.db import transaction

from games import lobby, notices, play
from games.circles import members
from games.models import Actor, Status
from games.rules import Refused
from zouave_site.accounts.models import User

from . import audit, locks, renaming

SUSPEND = "Suspend"
RENAME = "Force a new name"


@transaction.atomic
def suspend(user: User, moderator: User, reason: str) -> None:
    locks.lock_players([user])
    _require_authority(moderator, user)
    if not user.is_active:
        raise Refused(f"{user} is suspended already.")
    leave_every_table(user, Actor.MODERATOR)
    members.step_down_everywhere(user)
    user.is_active = False
    user.end_sign_ins()
    user.save(update_fields=["is_active", "sign_in_round"])
    audit.note(moderator, user, SUSPEND, reason)


@transaction.atomic
def reinstate(user: User, moderator: User, reason: str) -> None:
    locks.lock_players([user])
    _require_authority(moderator, user)
    if user.is_active:
        raise Refused(f"{user} is not suspended.")
    user.is_active = True
    user.save(update_fields=["is_active"])
    audit.note(moderator, user, "Lift suspension", reason)
    notices.reinstated(user.pk)


@transaction.atomic
def take_name_away(user: User, moderator: User, reason: str) -> None:
    locks.lock_players([user])
    _require_authority(moderator, user)
    if user.must_choose_a_name:
        raise Refused(f"{user} has lost their name already.")
    audit.note(moderator, user, RENAME, reason)  # under the name that they had
    renaming.force(user)
    notices.renamed(user.pk)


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


def _require_authority(moderator: User, user: User) -> None:
    if user.deleted:
        raise Refused("That account has been deleted.")
    if user == moderator:
        raise Refused("You cannot sanction yourself.")
    if user.is_staff and not moderator.is_superuser:
        raise Refused("Only a superuser can sanction a moderator.")
    if user.seats.filter(game__status=Status.PLAYING, left=False, game__seats__user=moderator):
        raise Refused(f"You are playing against {user}, so this is for another moderator.")
