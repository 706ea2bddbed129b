"""A result's link: making it, and taking up its challenge."""

from datetime import date

from django.db import transaction
from django.db.models import Exists

from games.models import Block, Run
from games.models.daily import first_open_date
from games.models.game import new_game_id
from zouave_site.accounts.models import User

from . import runs


def share(run: Run) -> None:
    """Give a finished run its link, unless it has one."""
    Run.objects.filter(pk=run.pk, share_token=None).update(share_token=new_game_id())
    run.refresh_from_db(fields=["share_token"])


def can_be_played(shared: Run, today: date) -> bool:
    return first_open_date() <= shared.date <= today


def take_up(user: User, shared: Run) -> Run:
    """Begin or resume the shared deal or, if that has ended or not come, the player's own today."""
    has_begun = shared.date >= first_open_date() and user.runs.filter(date=shared.date).exists()
    is_same_deal = has_begun or can_be_played(shared, user.today)
    run = runs.begin_or_resume(user, shared.date if is_same_deal else None)
    if shared.user_id != user.pk:
        with transaction.atomic():
            # A deletion takes this lock before it deletes the owner's runs.
            list(User.objects.filter(pk=shared.user_id).select_for_update(no_key=True))
            # The first link to this very deal is the one to compare with.
            unmatched = Run.objects.filter(pk=run.pk).exclude(challenge__date=run.date)
            unmatched.filter(Exists(Run.objects.filter(pk=shared.pk))).update(challenge=shared)
    return run


def shared_run(viewer_id: int | None, **which: object) -> Run | None:
    """The run that a link shows. A link stops working if its player is suspended, and across a
    block either way."""
    run = Run.objects.shared().filter(**which).first()
    if run and viewer_id and Block.objects.between(viewer_id, [run.user_id]).exists():
        return None
    return run
