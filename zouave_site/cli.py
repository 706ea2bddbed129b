"""The `zouave` command, which is also manage.py."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

# Reading the settings makes a data folder and a key. These commands need none, or choose their
# own, so they start without Django and call `set_up` when they are ready.
SELF_STARTING = {
    "replay": "games",
    "demo": "games",
    "serve": "zouave_site",
    "restore": "zouave_site",
}


def set_up() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zouave_site.settings")
    django.setup()


def main() -> None:
    os.umask(0o077)  # the database, keys and backups are for their owner alone
    name = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
        if name in SELF_STARTING:
            load_command_class(SELF_STARTING[name], name).run_from_argv(sys.argv)
        else:
            set_up()
            execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
