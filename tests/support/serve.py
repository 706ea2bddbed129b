"""`zouave serve` on `server_settings`, which first calls the functions that TWEAKS names."""

import os
import signal

from django.utils.module_loading import import_string

from zouave_site import cli
from zouave_site.management.commands import serve


def run_tweaks(command):
    for name in os.environ["TWEAKS"].split():
        import_string(name)()


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.support.server_settings")
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
    serve.Command.prepare = run_tweaks
    cli.main()
