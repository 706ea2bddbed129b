"""Running the `zouave` command in a process of its own, without waiting a second for imports.

The suite starts it hundreds of times. So it is forked from a process that has imported the large
libraries, and nothing that reads the settings. The tests of packaging, of stock servers and of
memory start it cold."""

import multiprocessing
import os
import signal
import sys

from . import overheads

LIBRARIES = [
    *("django.contrib.admin", "django.core.management", "django.db.migrations.executor"),
    *("django.core.handlers.asgi", "django.template.defaulttags", "django.views.generic"),
    *("twisted.internet.asyncioreactor", "twisted.internet.endpoints", "twisted.web.http"),
    *("autobahn.twisted.websocket", "filelock", "http_ece", "jinja2", "openskill.models"),
    *("py_vapid", "requests", "servestatic", "environ", "argon2", "segno"),
    *("django.contrib.auth.hashers", "django.db.backends.sqlite3.base", "psycopg", "redis.asyncio"),
    "games.rules.record",
]

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(LIBRARIES)


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, environment, stdout, stderr, tweaks=()):
        job = (arguments, environment, stdout, stderr, tweaks)
        self._process = _forks.Process(target=_run, args=job)
        self._process.start()
        self.pid, self.terminate = self._process.pid, self._process.terminate
        self.kill = self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.poll() is not None, "It did not end."
        return self.poll()

    def send_signal(self, number):
        os.kill(self.pid, number)


def _run(arguments, environment, stdout, stderr, tweaks):
    for number, file in ((1, stdout), (2, stderr)):
        os.dup2(os.open(file, os.O_WRONLY | os.O_APPEND), number)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv, sys.dont_write_bytecode = ["zouave", *arguments], False
    os.chdir("/")
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
    overheads.cut()

    from zouave_site import cli
    from zouave_site.management.commands import serve

    serve.Command.prepare = lambda command: [tweak() for tweak in tweaks]
    cli.main()
