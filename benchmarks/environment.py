"""Keeping the benchmark away from any real site that the shell's environment points at."""

import os

from zouave_site.cli import set_up

SETTINGS = ("ZOUAVE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")


def only(settings: dict[str, str]) -> dict[str, str]:
    """This process's environment, with these settings and no others."""
    return {k: v for k, v in os.environ.items() if not k.startswith(SETTINGS)} | settings


def set_up_django(settings: dict[str, str]) -> None:
    environment = only(settings)
    os.environ.clear()
    os.environ.update(environment)
    set_up()
