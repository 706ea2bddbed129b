"""Lists of names, and dates, for the blanks of sentences."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

Names = Sequence[str]  # by seat

SOUNDS_AS_I = re.compile("h?[ií](?![aeou])", re.IGNORECASE)


def listed(names: Iterable[str]) -> str:
    *most, last = names
    if not most:
        return last
    # Translators: The end of a list, as in "Ann, Ben and Cy".
    joined = _("%(names)s and %(last)s")
    if SOUNDS_AS_I.match(last):
        # Translators: As in "Ann and Isabel", where Spanish has "e" for "y".
        joined = pgettext("before the sound of an i", "%(names)s and %(last)s")
    return joined % {"names": ", ".join(most), "last": last}


def a_few(names: list[str], most: int = 3) -> str:
    """Such as "Ann, Ben and 2 others". Empty if there are none."""
    if len(names) > most:
        count = len(names) - most + 1
        # Translators: The end of a list of players, as in "Ann, Ben and 2 others".
        others = ngettext("%(count)d other", "%(count)d others", count) % {"count": count}
        names = [*names[: most - 1], others]
    return listed(names) if names else ""


def day_and_month(day: date) -> str:
    # Translators: A Django date format, as in "3 January".
    form = _("j F")
    if day.day == 1:
        # Translators: A Django date format, as in "1 January", which French writes "1er janvier".
        form = pgettext("on the first of a month", "j F")
    return dateformat.format(day, form)
