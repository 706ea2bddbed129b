"""Table talk, and blocks."""

from zouave_site.accounts.models import User

from . import limits, play
from .models import Block, Game, Message
from .rules import Refused
from .table import Table

MESSAGES_SHOWN = 50


def read(game: Game, user: User) -> list[Message]:
    """The latest messages that a player may read, the oldest first."""
    blocked = Block.objects.filter(blocker=user).values("blocked")
    messages = game.messages.exclude(author__in=blocked).select_related("author")
    return list(messages.order_by("-pk")[:MESSAGES_SHOWN])[::-1]


def say(game_id: str, user: User, text: str) -> None:
    limits.MESSAGES.spend(user.pk)
    with play.editing(game_id) as table:
        if not table.seat_of(user.pk):
            raise Refused("Only the players at a table can talk there.")
        table.game.messages.create(author=user, text=text)
        table.game.talk_revision += 1


def hide(table: Table, message: Message) -> None:
    message.hidden = True
    message.save(update_fields=["hidden"])
    table.game.talk_revision += 1


def block(user: User, other: User) -> None:
    if user == other:
        raise Refused("You cannot block yourself.")
    Block.objects.get_or_create(blocker=user, blocked=other)


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()
