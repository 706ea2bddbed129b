from datetime import timedelta

from django import template
from django.utils import timezone
from django.utils.timesince import timesince

register = template.Library()


@register.filter
def span(length: timedelta) -> str:
    """A length of time: to a tenth of a second if it is short, since that can show a slip."""
    if length < timedelta(minutes=2):
        return f"{length.total_seconds():.1f} seconds"
    now = timezone.now()
    return timesince(now - length, now)
