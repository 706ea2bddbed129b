"""Lists of names, and dates, for the blanks of sentences."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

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


def day_and_month(day: date) -> str:
    # Translators: A Django date format, as in "3 January".
    form = _("j F")
    if day.day == 1:
        # Translators: A Django date format, as in "1 January", which French writes "1er janvier".
        form = pgettext("on the first of a month", "j F")
    return dateformat.format(day, form)
