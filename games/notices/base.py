"""What all kinds of notice share. A kind is one subclass, in its feature's `notices.py`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum, auto
from typing import Any, ClassVar, Literal

from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.models import Block, Membership, Notice
from games.models.notices import NoticeQuerySet
from zouave_site.accounts.models import User

from . import outbox

TIME_TO_SEE = timedelta(minutes=3)  # what a player sees for themselves by then is not sent
TOO_OLD = timedelta(days=30)
TOO_OLD_FOR_THE_SITE = timedelta(days=365)

# The pages that can use news up. A begun table does so only once someone is out, or if it is
# disputed, void or one of several deals. Otherwise `Seat.seen_version` says what has been seen.
Page = Literal["waiting table", "its deal", "any deal", "circle", "circle invitation", "crowning"]

KINDS: dict[str, type["NoticeKind"]] = {}  # by code


class Urgency(IntEnum):
    """The order of the items in one message."""

    SUMMONS = auto()
    DEADLINE = auto()
    TURN = auto()
    SETBACK = auto()
    INVITATION = auto()
    NEWS = auto()
    ROUTINE = auto()


@dataclass(frozen=True)
class Item:
    """One notice in words, the same for every medium, with a button that leads to `path`."""

    kind: "NoticeKind"
    headline: str
    detail: str
    button: str
    path: str

    @property
    def notice(self) -> Notice:
        return self.kind.notice


class Reader:
    """The player whom some notices are for. What bears on them all is read once."""

    def __init__(self, user: User) -> None:
        self.user = user

    @cached_property
    def avoided(self) -> set[int]:
        return Block.objects.avoided_by(self.user.pk)

    @cached_property
    def memberships(self) -> dict[int | None, Membership]:
        return {one.circle_id: one for one in self.user.memberships.all()}


class NoticeKind:
    """Who gets a kind of notice, whether it still matters, and its words.

    A subclass has a `code`, a class method `post` that says who gets it and calls `send_to`, and
    `words`. An instance reads one stored notice, when that is about to be sent or shown."""

    code: ClassVar[str]  # stored with each notice, so it never changes
    urgency = Urgency.NEWS
    is_sent = True  # by mail and push
    is_news = True  # on the home page, which may show the thing itself already
    gives_way_to_a_turn = False  # there, while its game is listed as waiting for the player
    shown_by: ClassVar[Page | None] = None  # which shows the thing itself, and so uses it up
    is_about_turn = False  # such mails go once an hour at most, and a game has one item of them

    def __init_subclass__(cls) -> None:
        if "code" in vars(cls) and KINDS.setdefault(cls.code, cls) is not cls:
            raise ImproperlyConfigured(f"Two kinds of notice have the code {cls.code!r}.")

    def __init__(self, notice: Notice, reader: Reader) -> None:
        self.notice, self.reader, self.user = notice, reader, reader.user

    @classmethod
    def send_to(
        cls, user_ids: Iterable[int], *, wait: timedelta = timedelta(), **fields: Any
    ) -> None:
        """Post a notice to these players, to be sent after `wait`. `fields` are the `Notice`'s
        that say what it is about, such as its `game`."""
        media = [*(outbox.media() if cls.is_sent else ()), *([Notice.ON_SITE] * cls.is_news)]
        fields.setdefault("version", fields["game"].version if fields.get("game") else 0)
        fields.setdefault("ready_at", timezone.now() + wait)
        outbox.post(user_ids, media, kind=cls.code, **fields)

    def still_matters(self) -> bool:
        """Whether it is worth telling now. If not, it is deleted."""
        return True

    def words(self) -> Item:
        raise NotImplementedError

    def item(self, headline: str, detail: str, button: str, path: str = "", **blanks: Any) -> Item:
        """Words for this notice, with the headline's blanks filled in."""
        return Item(self, headline % (self.blanks() | blanks), detail, button, path or self.path())

    def blanks(self) -> dict[str, object]:
        """What any headline of this kind can name."""
        return {}

    def path(self) -> str:
        """Where its button leads, unless its words say otherwise."""
        return reverse("home")

    def headline_of_several(self, count: int) -> str:
        """The title of a message with several of this kind, if they can share one."""
        return ""

    @property
    def is_urgent(self) -> bool:
        """Whether its push should wake a phone that is saving power."""
        return False

    @property
    def lasts(self) -> timedelta:
        """How long a push service keeps it for a device that is switched off."""
        return timedelta(days=1)


def sift(user: User, waiting: NoticeQuerySet) -> tuple[list[NoticeKind], list[int]]:
    """Of a player's notices, those that still matter, and the ids of the rest. For the kinds that
    the site shows, this takes the same few queries however many there are."""
    current, stale, reader = [], [], Reader(user)
    for notice in waiting.with_subjects():
        kind = KINDS[notice.kind](notice, reader) if notice.kind in KINDS else None
        lasts = TOO_OLD_FOR_THE_SITE if notice.is_on_site else TOO_OLD
        is_in_time = not user.deleted and timezone.now() <= notice.ready_at + lasts
        if kind and is_in_time and kind.still_matters():
            current.append(kind)
        else:
            stale.append(notice.pk)
    return current, stale


def arrange(items: Sequence[Item]) -> list[Item]:
    """Order the items of one message, the most urgent first. A game keeps one item about turns:
    the warning of a deadline, if there is one."""
    kept: dict[object, Item] = {}
    for item in sorted(items, key=lambda item: (item.kind.urgency, item.notice.ready_at)):
        game = item.notice.game if item.kind.is_about_turn else None
        kept.setdefault(game.first_deal_id if game else item.notice.pk, item)
    return list(kept.values())


def title(arranged: Sequence[Item]) -> str:
    """A message's title, which tells of its first item."""
    first = arranged[0]
    alike = sum(item.notice.kind == first.notice.kind for item in arranged)
    of_several = first.kind.headline_of_several(alike) if alike > 1 else ""
    headline, count = (of_several, alike) if of_several else (first.headline, 1)
    if len(arranged) == count:
        return headline
    # Translators: The subject of a mail with several pieces of news. The blank is the whole
    # headline of the first, such as "Your turn in 2 games".
    return _("%(headline)s, and more news") % {"headline": headline}
