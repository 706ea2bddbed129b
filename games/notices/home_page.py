"""Notices on the home page. Drawing the page uses none up, since nobody may be looking: each stays
until its player follows it, puts it away, or sees the thing itself."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.due import work_through
from games.matches.scoreboard import Scoreboard
from games.models import Circle, Dispute, Game, Notice
from games.notices.news.item import Item
from games.play.table import Table
from zouave_site.accounts.models import User

from . import news, relevance

UNFOLDED = 3
MAX_SHOWN = 100  # older ones follow once these are put away
LOOK_AGAIN = timedelta(days=1)
SHOWN_BY_CIRCLE = (Notice.Kind.SAT_OUT, Notice.Kind.LEFT_OUT, Notice.Kind.UNNAMED)
SHOWN_BY_TABLE = (Notice.Kind.CALLED_OFF, Notice.Kind.DECLINED, Notice.Kind.REMOVED)

SHOWN_BY_DEAL = (Notice.Kind.BEGAN, Notice.Kind.ENDED)


@dataclass(frozen=True)
class Bulletin:
    """A player's news, the newest first."""

    unfolded: list[Item]
    folded: list[Item]

    @property
    def ids(self) -> list[int]:
        return [item.notice.pk for item in (*self.unfolded, *self.folded)]

    @property
    def unfolded_ids(self) -> list[int]:
        return [item.notice.pk for item in self.unfolded]

    @property
    def last_unfolded(self) -> int:
        return self.unfolded[-1].notice.pk


def read(user: User, *, last_unfolded: int | None = None) -> Bulletin | None:
    """`last_unfolded` is the id of the last notice that an open page shows unfolded. It stays
    unfolded when the page redraws, however many newer ones have come."""
    current, _ = relevance.sift(user, _waiting(user)[:MAX_SHOWN])
    alike: dict[object, list[Item]] = defaultdict(list)
    for notice, table in current:
        if not _is_listed_as_turn(notice, table):
            alike[*notice.subject.values()].append(news.tell(notice, table))
    items = [_as_one(newest_first) for newest_first in alike.values()]
    in_view = sum(item.notice.pk >= last_unfolded for item in items) if last_unfolded else 0
    fold = max(UNFOLDED, in_view)
    return Bulletin(items[:fold], items[fold:]) if items else None


def put_away(user: User, notice_ids: Collection[int]) -> None:
    _note_seen(_waiting(user).filter(pk__in=notice_ids))


def note_circle_seen(user: User, circle: Circle) -> None:
    _note_seen(_waiting(user).filter(circle=circle, kind__in=SHOWN_BY_CIRCLE))


def note_table_seen(user_id: int, game: Game) -> bool:
    """A page in view has shown this table to a player. Says whether that used up any news. News of
    play is not among it, since each seat records how far it has seen."""
    if game.started_at is None:
        shown = Q(game=game, kind__in=SHOWN_BY_TABLE)
    elif game.match_id or game.disputed or game.void:
        in_any_deal = Q(kind__in=SHOWN_BY_DEAL) | Q(case__ruling=Dispute.Ruling.VOID)
        of_its_calls = Q(game=game, case__kind=Dispute.Kind.CALL)
        shown = of_its_calls | Q(in_any_deal, game__in=game.all_deals())
    else:
        return False
    return _note_seen(Notice.objects.filter(shown, user=user_id, medium=Notice.ON_SITE))


def note_expulsion_seen(user: User, circle: Circle) -> None:
    _note_seen(_waiting(user).filter(circle=circle, kind=Notice.Kind.EXPELLED))


def sweep() -> bool:
    """Drop the news that has gone out of date unseen. Says whether more may be waiting."""
    return work_through(Notice.objects.filter(medium=Notice.ON_SITE), _sweep, by="user")


def _sweep(user_id: int) -> None:
    for user in User.objects.filter(pk=user_id):
        _, stale = relevance.sift(user, _waiting(user))
        Notice.objects.filter(pk__in=[notice.pk for notice in stale]).delete()
        _waiting(user).update(due_at=timezone.now() + LOOK_AGAIN)


def _note_seen(seen: QuerySet[Notice]) -> bool:
    """Earlier news of the same thing goes too, and so does any mail or push of it that waits."""
    if notices := list(seen.select_related("game")):
        with transaction.atomic():
            for notice in notices:
                theirs = Notice.objects.filter(user=notice.user_id, pk__lte=notice.pk)
                theirs.filter(**notice.subject).delete()
    return bool(notices)


def _as_one(newest_first: list[Item]) -> Item:
    details = dict.fromkeys(item.detail for item in reversed(newest_first))
    return replace(newest_first[0], detail=" ".join(details))


def _is_listed_as_turn(notice: Notice, table: Table | None) -> bool:
    if notice.kind != Notice.Kind.BEGAN or table is None:
        return False
    if board := Scoreboard.prefetched(table.game):
        return bool(board.turns_of(notice.user_id))
    return table.awaited.user_id == notice.user_id


def _waiting(user: User) -> QuerySet[Notice]:
    return user.notices.filter(medium=Notice.ON_SITE).order_by("-pk")
