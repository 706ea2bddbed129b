"""Table talk."""

from dataclasses import dataclass
from typing import TypeVar

from django.db.models import QuerySet

from zouave_site.accounts.models import User

from . import play
from .access import rate_limits
from .models import Game, Message, Statement
from .rules import Refused
from .state.table import Table

MESSAGES_SHOWN = 50


Words = TypeVar("Words", Message, Statement)


def readable(words: QuerySet[Words], user: User) -> QuerySet[Words]:
    """Nothing that a blocked player writes reaches the blocker."""
    return words.exclude(author__in=user.blocks.values("blocked")).select_related("author")


@dataclass(frozen=True)
class Page:
    messages: list[Message]  # the oldest first
    has_earlier: bool


def read(game: Game, user: User, *, before: int | None = None) -> Page:
    """The latest messages that a player may read, or those before the one with this id."""
    messages = game.messages.filter(pk__lt=before) if before else game.messages.all()
    latest = list(readable(messages, user).order_by("-pk")[: MESSAGES_SHOWN + 1])
    return Page(latest[:MESSAGES_SHOWN][::-1], has_earlier=len(latest) > MESSAGES_SHOWN)


def say(game_id: str, user: User, text: str) -> None:
    rate_limits.MESSAGES.spend(user.pk)
    with play.editing(game_id) as table:
        if not table.seat_of(user.pk):
            raise Refused("Only the players at a table can talk there.")
        table.game.messages.create(author=user, text=text)
        table.game.talk_revision += 1


def hide(table: Table, words: Message | Statement) -> None:
    words.hidden = True
    words.save(update_fields=["hidden"])
    table.game.talk_revision += 1
