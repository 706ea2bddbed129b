"""Players' names."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

Names = Sequence[str]  # by seat


def listed(names: Iterable[str]) -> str:
    *most, last = names
    if not most:
        return last
    # Translators: The end of a list, as in "Ann, Ben and Cy".
    return _("%(names)s and %(last)s") % {"names": ", ".join(most), "last": last}
