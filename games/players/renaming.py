"""Changing a player's name, by their own choice or by a moderator's."""

from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from games import words
from games.models import Game
from games.words import Refused
from zouave_site.accounts import names
from zouave_site.accounts.models import User

from . import locks

ONCE_IN = timedelta(days=30)


def not_before(user: User) -> datetime | None:
    """When a player can next change their name, or None if they can now."""
    at = user.renamed_at and user.renamed_at + ONCE_IN
    return at if at and at > timezone.now() and not user.must_choose_a_name else None


@transaction.atomic
def choose(user: User, name: str) -> None:
    locks.lock_players([user])
    if user.must_choose_a_name and goes_by(user, name):
        raise Refused(_("That is the name that you were given. Choose one of your own."))
    if name == user.username:
        return
    if at := not_before(user):
        day = words.day_and_month(at.astimezone(user.zone))
        raise Refused(
            _("A name can be changed once in 30 days. You can on %(day)s.") % {"day": day}
        )
    if User.objects.name_is_taken(name, asking=user):
        raise Refused(str(names.TAKEN))
    user.renamed_at, user.must_choose_a_name = timezone.now(), False
    _rename(user, name)


def goes_by(user: User, name: str) -> bool:
    """Whether a player has this name now, or one that looks like it."""
    return not names.shape_digests(name).isdisjoint(names.shape_digests(user.username))


@transaction.atomic
def force(user: User) -> None:
    """Give the player a plain name. The old one no longer finds them, and nobody can take it."""
    locks.lock_players([user])
    user.forbid_name(user.username)
    user.must_choose_a_name = True
    while User.objects.name_is_taken(name := f"Player {get_random_string(6, '23456789')}"):
        pass
    _rename(user, name)


def _rename(user: User, name: str) -> None:
    old_name, user.username = user.username, name
    try:
        with transaction.atomic():
            user.save()
            user.hold_name()
    except IntegrityError:  # somebody took it this very moment
        user.username = old_name
        raise Refused(str(names.TAKEN)) from None
    # Open pages redraw these tables and their talk.
    games = Game.objects.filter(seats__user=user)
    games.revise(talk_revision=F("talk_revision") + 1)
