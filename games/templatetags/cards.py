from django import template
from django.utils.safestring import SafeString

from games.drawing.cards import draw_card, draw_chip
from games.rules import Card
from games.rules.cards import CARDS

register = template.Library()


@register.filter
def face(card: Card | str | None) -> SafeString:
    """`{{ card|face }}`, or `{{ "7H"|face }}`. No card draws a back."""
    return draw_card(CARDS[card] if isinstance(card, str) else card)


@register.filter
def chip(card: Card | str) -> SafeString:
    return draw_chip(CARDS[card] if isinstance(card, str) else card)
