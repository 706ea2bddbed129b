"""The translations, which need no gettext program. `compiling` runs as a server starts. The rest
is for developers, by way of `make translations` and `make lint`."""

from pathlib import Path

from django.utils.translation import to_locale

LOCALE = Path(__file__).parents[1] / "locale"


def catalogue_of(language: str) -> Path:
    return LOCALE / to_locale(language) / "LC_MESSAGES" / "django.po"
