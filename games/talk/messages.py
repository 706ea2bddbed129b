"""Talk at a table, and reading any talk."""

from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import limits
from games.models import Membership, Message, Seat, Statement
from games.models.talk import Remark
from games.play import writer
from games.play.table import Table
from games.table import publishing
from games.words import Refused
from zouave_site.accounts.models import User

MESSAGES_SHOWN = 50
SAME_TAP_WITHIN = timedelta(seconds=10)  # for a stock remark

Words = TypeVar("Words", Message, Statement)


def readable(words: QuerySet[Words], user: User) -> QuerySet[Words]:
    """These words, less those of anyone whom the reader has blocked."""
    return words.exclude(author__in=user.blocks.values("blocked")).select_related("author")


@dataclass(frozen=True)
class Page:
    messages: list[Message]  # the oldest first
    has_earlier: bool
    new_after: int  # the id of the last message that had been read before this visit
    new: list[Message]
    remarks = tuple(Remark)


def read(
    reader: Seat | Membership, *, before: int | None = None, new_after: int | None = None
) -> Page:
    """The latest messages that a player may read, or those before the one with this id. They count
    as read from now on."""
    user = reader.user
    assert user
    messages = (reader.game if isinstance(reader, Seat) else reader.circle).messages.all()
    if before:
        messages = messages.filter(pk__lt=before)
    latest = list(readable(messages, user).order_by("-pk")[: MESSAGES_SHOWN + 1])
    shown = latest[:MESSAGES_SHOWN][::-1]
    if shown and shown[-1].pk > reader.read_up_to:
        type(reader).objects.filter(pk=reader.pk).update(read_up_to=shown[-1].pk)
    new_after = reader.read_up_to if new_after is None else new_after
    new = [m for m in shown if m.pk > new_after and m.author != user and not m.hidden]
    return Page(shown, len(latest) > MESSAGES_SHOWN, new_after, new)


def as_stored(said: Remark | str) -> dict[str, str]:
    """A message's fields. A stock remark is stored as its code, for any language to show."""
    return {"remark": said} if isinstance(said, Remark) else {"text": said}


def say(game_id: str, user: User, said: Remark | str) -> None:
    limits.MESSAGES.spend(user.pk)
    with writer.editing(game_id) as table:
        if not table.seat_of(user.pk):
            raise Refused(_("Only the players at a table can talk there."))
        lately = table.game.messages.filter(author=user, at__gt=timezone.now() - SAME_TAP_WITHIN)
        if isinstance(said, Remark) and lately.filter(remark=said).exists():
            return
        table.game.messages.create(author=user, **as_stored(said))
        table.game.talk_revision += 1


def hide(words: Message | Statement, table: Table | None) -> None:
    """Hide reported words. If they were said at a table, pass it from inside `writer.editing`."""
    words.hidden = True
    words.save(update_fields=["hidden"])
    if table:
        table.game.talk_revision += 1
    elif isinstance(words, Message) and words.circle:
        publishing.refresh_homes(words.circle.memberships.joined().values_list("user", flat=True))
