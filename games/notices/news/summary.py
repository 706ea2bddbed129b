"""Several items in one mail or push: their order, and the message's title."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Notice

from .item import Item

Kind = Notice.Kind


def arrange(items: Sequence[Item]) -> list[Item]:
    """The most urgent first. A game or a match has one item about turns: the warning of a deadline,
    if there is one."""
    kept: dict[object, Item] = {}
    for item in sorted(items, key=lambda i: (Kind.values.index(i.notice.kind), i.notice.ready_at)):
        game = item.notice.game if item.notice.is_about_turn else None
        kept.setdefault(game.first_deal_id if game else item.notice.pk, item)
    return list(kept.values())


def title(items: Sequence[Item]) -> str:
    """The items must be arranged, since the title tells of the first."""
    first = items[0].notice
    count = sum(item.notice.kind == first.kind for item in items) if first.is_about_turn else 1
    headline = _several_turns(first.kind, count) if count > 1 else items[0].headline
    if len(items) == count:
        return headline
    # Translators: The subject of a mail with several pieces of news. The blank is the whole
    # headline of the first, such as "Your turn in 2 games".
    return _("%(headline)s, and more news") % {"headline": headline}


def _several_turns(kind: str, count: int) -> str:
    if kind == Kind.DEADLINE:
        headline = ngettext(
            "Time is running out in %(count)d game", "Time is running out in %(count)d games", count
        )
    else:
        headline = ngettext("Your turn in %(count)d game", "Your turn in %(count)d games", count)
    return headline % {"count": count}
