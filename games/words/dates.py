from datetime import date

from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def day_and_month(day: date) -> str:
    # Translators: A Django date format, as in "3 January".
    form = _("j F")
    if day.day == 1:
        # Translators: A Django date format, as in "1 January", which French writes "1er janvier".
        form = pgettext("on the first of a month", "j F")
    return dateformat.format(day, form)
