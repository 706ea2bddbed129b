from functools import cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.rules import Card


@cache
def draw_card(card: Card | None) -> SafeString:
    """A card's face or, for None, a back."""
    return render_to_string("cards/card.svg", {"card": card})


@cache
def draw_chip(card: Card) -> SafeString:
    """A card small enough to stand in a line of text."""
    return SafeString(render_to_string("cards/chip.html", {"card": card}).strip())
