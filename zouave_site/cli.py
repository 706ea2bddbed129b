"""The `zouave` command, which is also manage.py."""

import os
import signal
import sys

import django
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, load_command_class

from .management.errors import explained
from .storage import integrity

# Reading the settings makes a data folder and a key. These commands need none, or choose their
# own, so they start without Django and call `set_up` when they are ready.
SELF_STARTING = {
    "replay": "games",
    "demo": "games",
    "serve": "zouave_site",
    "restore": "zouave_site",
}


def set_up() -> None:
    os.umask(0o077)  # the database, keys and backups are for their owner alone
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zouave_site.settings")
    if not apps.ready:
        django.setup()


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))  # so that clean-ups run
    name = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
        if name in SELF_STARTING:
            load_command_class(SELF_STARTING[name], name).run_from_argv(sys.argv)
        else:
            set_up()
            with explained():
                integrity.require_whole()
            execute_from_command_line()
        sys.stdout.flush()
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except BrokenPipeError:  # as `head` does; Python's own last flush must not fail too
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
