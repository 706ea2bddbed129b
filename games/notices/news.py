"""Notices on the home page. Drawing the page uses none up, since nobody may be looking: each stays
until its player follows it, puts it away, or sees the thing itself."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.due import work_through
from games.models import Dispute, Game, Notice
from games.models.notices import NoticeQuerySet
from games.models.seats import IS_AWAITED
from zouave_site.accounts.models import User

from .base import KINDS, Item, Page, sift

UNFOLDED = 3
MAX_SHOWN = 100  # older ones follow once these are put away
LOOK_AGAIN = timedelta(days=1)


class Bulletin:
    """A player's news, the newest first."""

    def __init__(self, items: list[Item], fold: int) -> None:
        self.unfolded, self.folded = items[:fold], items[fold:]
        self.ids = [item.notice.pk for item in items]
        self.unfolded_ids = self.ids[:fold]


def read(user: User, *, last_unfolded: int | None = None) -> Bulletin | None:
    """A player's news. `last_unfolded` is the id of the last notice that an open page shows
    unfolded, which stays so however many newer ones have come."""
    turns = user.seats.filter(IS_AWAITED, ended_at=None)
    listed = Q(
        kind__in=[code for code, kind in KINDS.items() if kind.gives_way_to_a_turn],
        game__in=turns.values(first_deal=Coalesce("game__match", "game")),
    )
    current, _ = sift(user, waiting(user).exclude(listed)[:MAX_SHOWN])
    alike: dict[object, list[Item]] = defaultdict(list)
    for kind in current:
        alike[*kind.notice.subject.values()].append(kind.words())
    items = [_as_one(newest_first) for newest_first in alike.values()]
    in_view = sum(item.notice.pk >= last_unfolded for item in items) if last_unfolded else 0
    return Bulletin(items, max(UNFOLDED, in_view)) if items else None


def put_away(user: User, notice_ids: Collection[int]) -> None:
    _note_seen(waiting(user).filter(pk__in=notice_ids))


def note_page_seen(user: User, page: Page, **subject: object) -> None:
    """Use up a player's news of a subject, of the kinds that are `shown_by` this page."""
    _note_seen(waiting(user).filter(_shown_by(page), **subject))


def note_table_seen(user_id: int, game: Game) -> bool:
    """Use up the news that a table has shown a player, and say whether there was any. News of play
    is not among it, since each seat records how far it has seen."""
    if game.started_at is None:
        shown = Q(_shown_by("waiting table"), game=game)
    elif game.has_several_deals or game.disputed or game.void or game.out:
        in_any_deal = _shown_by("any deal") | Q(case__ruling=Dispute.Ruling.VOID)
        in_this_deal = Q(case__kind=Dispute.Kind.CALL) | _shown_by("its deal")
        shown = Q(in_this_deal, game=game) | Q(in_any_deal, game__in=game.all_deals())
    else:
        return False
    return _note_seen(Notice.objects.filter(shown, user=user_id, medium=Notice.ON_SITE))


def sweep() -> bool:
    """Drop the news that has gone out of date unseen. Says whether more may be waiting."""
    return work_through(Notice.objects.filter(medium=Notice.ON_SITE), _sweep, by="user")


def _sweep(user_id: int) -> None:
    for user in User.objects.filter(pk=user_id):
        _, stale = sift(user, waiting(user))
        Notice.objects.filter(pk__in=stale).delete()
        waiting(user).update(due_at=timezone.now() + LOOK_AGAIN)


def _note_seen(seen: QuerySet[Notice]) -> bool:
    """Delete these, earlier news of the same things, and any mail or push of them that waits."""
    if notices := list(seen.select_related("game")):
        with transaction.atomic():
            for notice in notices:
                theirs = Notice.objects.filter(user=notice.user_id, pk__lte=notice.pk)
                theirs.filter(**notice.subject).delete()
    return bool(notices)


def _as_one(newest_first: list[Item]) -> Item:
    details = dict.fromkeys(item.detail for item in reversed(newest_first))
    return replace(newest_first[0], detail=" ".join(details))


def _shown_by(page: Page) -> Q:
    return Q(kind__in=[code for code, kind in KINDS.items() if kind.shown_by == page])


def waiting(user: User) -> NoticeQuerySet:
    return user.notices.filter(medium=Notice.ON_SITE).order_by("-pk")
