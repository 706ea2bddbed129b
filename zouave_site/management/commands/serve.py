import os
import socket
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from zouave_site.cli import set_up
from zouave_site.config.data_dir import LAST_SERVED
from zouave_site.management.errors import explained
from zouave_site.server.memory import share_one_heap
from zouave_site.storage import backups, integrity, locks


class Command(BaseCommand):
    help = "Migrate the database, then serve the whole site, clock included."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the local network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        share_one_heap()
        listen(host, port).close()  # to find out before any work is done
        if not os.environ.get("ZOUAVE_URL", "").strip():
            os.environ["ZOUAVE_URL"] = f"http://{reachable_at(host)}:{port}"
        with ExitStack() as serving:
            with explained():
                set_up()
                integrity.require_whole()
                check_redis()
                claim_data(serving)
                self.get_ready()
            from zouave_site.server import running

            running.run(listen(host, port), self.announce)

    def get_ready(self) -> None:
        from games.jobs import background
        from zouave_site.server import static_files
        from zouave_site.server.sqlite.base import DatabaseWrapper

        if backup := backups.upgrade():
            self.stdout.write(f"The database is upgraded. The old one is in {backup}.")
        self.prepare()
        static_files.collect()
        background.get_ready()
        integrity.remember()
        (settings.DATA_DIR / LAST_SERVED).write_text(settings.SITE_URL)
        DatabaseWrapper.serving = True
        connection.close()  # this thread runs the event loop from now on

    def prepare(self) -> None:
        """For subclasses: the database is ready, and nothing is served yet."""

    def announce(self) -> None:
        self.stdout.write(f"Zouave is at {settings.SITE_URL}/")
        self.stdout.flush()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, OverflowError, ValueError) as error:
        raise CommandError(
            f"Cannot listen on {host} port {port} ({error}): choose another with --host or --port."
        ) from error


def check_redis() -> None:
    """A running server outlasts Redis, but at the start silence more likely means a wrong URL."""
    if not settings.REDIS_URL:
        return
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.REDIS_URL, socket_timeout=5) as redis:
            redis.ping()
    except (RedisError, TypeError, ValueError) as error:
        raise CommandError(f"Cannot use Redis ({error}): start it, or mend REDIS_URL.") from error


def claim_data(serving: ExitStack) -> None:
    try:
        serving.enter_context(locks.using(alone=not settings.REDIS_URL))
    except locks.InUse:
        raise CommandError(
            "Another server is using this site's data: stop it, or give both the same REDIS_URL."
        ) from None


def reachable_at(host: str) -> str:
    """The address at which others reach a server that listens on `host`."""
    if host not in ("0.0.0.0", "::"):
        return f"[{host}]" if ":" in host else host
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # sends nothing: it only asks the routing table
        except OSError:
            return "127.0.0.1"
        return str(probe.getsockname()[0])
