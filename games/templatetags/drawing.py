"""The parts of `#table` that Django's pages show too. They are built in, and need no `load`."""

from collections.abc import Sequence

from django import template
from django.utils.safestring import SafeString

from games import words
from games.drawing.deals import Tab
from games.drawing.engine import draw, draw_card, draw_chip, draw_portrait, draw_qr_code, draw_time
from games.drawing.setup import draw_setup
from games.drawing.sitters import portrait_of
from games.drawing.waiting import draw_inviter
from games.models import Dispute, Seat
from games.rules import Card
from games.rules.cards import CARDS
from zouave_site.accounts.models import User

register = template.Library()
register.filter(words.day_and_month)
register.filter("when", draw_time)
register.filter("portrait", draw_portrait)
register.filter("inviter", draw_inviter)
register.filter("qr_code", draw_qr_code)
register.filter("setup", draw_setup)


@register.filter
def face(card: Card | str | None) -> SafeString:
    """`{{ card|face }}`, or `{{ "7H"|face }}`. No card draws a back."""
    return draw_card(CARDS[card] if isinstance(card, str) else card)


@register.filter
def chip(card: Card | str) -> SafeString:
    return draw_chip(CARDS[card] if isinstance(card, str) else card)


@register.filter
def ranks(deck_size: int) -> Sequence[str]:
    return [words.printed(rank) for rank in range(1, deck_size // 4 + 1)]


@register.filter
def tab(deal: Tab) -> SafeString:
    return draw("table/tab.jinja", tab=deal)


@register.simple_tag
def cases(shown: Sequence[Dispute], seat: Seat | None) -> SafeString:
    return draw("parts/cases.jinja", cases=shown, seated=bool(seat))


@register.filter
def face_of(who: Seat | User, honour: str = "") -> SafeString:
    name = portrait_of(who) if isinstance(who, Seat) else f"portrait-{who.portrait_shown}"
    return draw_portrait(name, honour)
