"""Words for what has happened in a game, for its replay and its recap."""

from django import template
from django.utils.translation import gettext as _

from games.drawing.review import Review
from games.drawing.story import Episode, Story
from games.models import Actor, Dispute

register = template.Library()


@register.filter
def story(review: Review) -> list[Episode]:
    return Story(review).episodes()


@register.filter
def byline(actor: str) -> str:
    return Actor(actor).byline


@register.filter
def ruled(case: Dispute) -> str:
    """For a public case, which can have only these rulings."""
    return {
        Dispute.Ruling.UPHOLD: _("A moderator ruled: uphold."),
        Dispute.Ruling.OVERTURN: _("A moderator ruled: overturn."),
        Dispute.Ruling.VOID: _("A moderator ruled: void."),
    }[Dispute.Ruling(case.ruling)]
