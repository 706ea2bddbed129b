"""Words for what has happened in a game, for its replay."""

from django import template

from games.drawing.review import Review
from games.drawing.story import Episode, Story
from games.models import Actor

register = template.Library()


@register.filter
def story(review: Review) -> list[Episode]:
    return Story(review).episodes()


@register.filter
def byline(actor: str) -> str:
    return Actor(actor).byline
