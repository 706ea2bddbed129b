"""`zouave serve` on `server_settings`, with the dice that SEED gives, and the TWEAKS applied."""

import os
import signal

from django.utils.module_loading import import_string

from zouave_site import cli
from zouave_site.management.commands import serve

from . import seeds


def apply_tweaks(command):
    for name in os.environ["TWEAKS"].split():
        import_string(name)(setattr)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.support.server_settings")
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
    seeds.fix(setattr, seeds.SEED)
    serve.Command.prepare = apply_tweaks
    cli.main()
