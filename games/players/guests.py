"""How a guest's account ends: it becomes a player's, goes into another player's, or is deleted.

A guest has played only with bots, so nothing of theirs need be kept for anybody else."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from games.due import work_through
from games.models import Actor, Deal, Game, Move, Run, Seat
from games.play import writer
from games.table import publishing
from zouave_site.accounts.models import ExtraTime, User
from zouave_site.storage import deleted_accounts

from . import counting, locks

KEPT_FOR = timedelta(days=30)
BATCH = 50


def sign_up(guest_id: int, newcomer: User) -> User | None:
    """Give a guest the name, password and address of an unsaved newcomer. Returns None if there
    is no such guest any more, and raises `IntegrityError` if the name has just been taken."""
    with _locked(guest_id) as user:
        if user:
            user.username, user.email = newcomer.username, newcomer.email
            user.password, user.is_guest = newcomer.password, False
            user.save()
            user.hold_name()
            user.runs.rank()
            Game.objects.filter(host=user).revise()  # so that open pages show the name
        return user


def merge(guest_id: int, user: User) -> list[date]:
    """Give a player a guest's runs, and delete the rest of the guest. Returns the dates on which
    both had placed a card, where the player's own run stands."""
    with _locked(guest_id, user) as guest:
        if guest is None:
            return []
        played = guest.runs.played().values("date")
        kept = user.runs.played().filter(date__in=played)
        clashes = list(kept.order_by("date").values_list("date", flat=True))
        for run in user.runs.filter(date__in=played).exclude(date__in=clashes):
            _give_way(run)
        brought = guest.runs.exclude(date__in=user.runs.values("date"))
        game_ids = list(brought.values_list("game", flat=True))
        Game.objects.filter(pk__in=game_ids).revise(host=user)
        Seat.objects.filter(game__in=game_ids, user=guest).update(user=user)
        counting.count_afresh(Seat.objects.filter(game__in=game_ids, user=user))
        runs = Run.objects.filter(game__in=game_ids)
        runs.update(user=user)
        runs.rank()
        runs.filter(challenge__user=user).update(challenge=None)  # nobody is their own rival
        if user.extra_time != ExtraTime.NONE:
            runs.filter(game__ended_at=None).update(extra_time=True)
        user.is_warmed_up |= guest.is_warmed_up
        user.save(update_fields=["is_warmed_up"])
        counting.keep_drill_bests(user, guest.drill_best, guest.drill_best_untimed)
        publishing.refresh_homes([user.pk])
        _erase(guest)
        return clashes


def delete(guest_id: int) -> None:
    """Delete a guest at their own wish, so that no restore may bring them back."""
    with _locked(guest_id) as guest:
        if guest:
            transaction.on_commit(partial(deleted_accounts.add, guest.pk, guest.date_joined))
            _erase(guest)


def delete_absent() -> bool:
    """Delete a batch of the guests who have not been back. Says whether more may be waiting."""
    guests, seen_by = User.objects.filter(is_guest=True), timezone.now() - KEPT_FOR

    def delete_if_absent(guest_id: int) -> None:
        with _locked(guest_id) as guest:
            if guest and guest.last_login and guest.last_login <= seen_by:
                _erase(guest)

    return work_through(guests, delete_if_absent, when="last_login", now=seen_by, batch=BATCH)


@contextmanager
def _locked(guest_id: int, *others: User) -> Iterator[User | None]:
    """The guest, locked with their games, or None if they have signed up or gone meanwhile."""
    with transaction.atomic():
        guest = None
        with suppress(User.DoesNotExist):
            found = User.objects.get(pk=guest_id)
            locks.lock_players([found, *others])
            guest = found if found.is_guest else None
        yield guest


def _give_way(run: Run) -> None:
    """Delete a run. Its game is only left, since it may be open on another device."""
    run.delete()
    with writer.editing(run.game_id) as table:
        if table.holds_cards(seat := table.seats[Run.SEAT]):
            writer.leave(table, seat, Actor.PLAYER)


def _erase(guest: User) -> None:
    """Delete a guest and their games, whose rows are protected and so have to be named here."""
    games = Game.objects.filter(host=guest)
    for model in (Run, Move, Seat, Deal):
        model.objects.filter(game__in=games).delete()
    games.update(follows=None, match=None)
    games.delete()
    guest.delete()
