"""`zouave serve`."""

import os
import socket
import sys
from collections.abc import Iterator
from typing import Any

import ifaddr
import segno
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from zouave_site.cli import set_up
from zouave_site.config.address import LOOPBACK

BACKLOG = 2048  # every open page comes back at once after a restart
EVERY_INTERFACE = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Migrate the database, then serve the whole site, clock included."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the local network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        listen(host, port).close()  # to find out before any work is done
        self.is_shared = host in EVERY_INTERFACE
        if not os.environ.get("ZOUAVE_URL", "").strip():
            os.environ["ZOUAVE_URL"] = f"http://{reachable_at(host)}:{port}"
        set_up()
        from zouave_site import startup
        from zouave_site.asgi import application
        from zouave_site.server.daphne import Server

        self.prepare()
        connection.close()  # this thread runs the event loop from now on
        Server(application, listen(host, port), self.announce).run()
        startup.close_site()

    def prepare(self) -> None:
        """A hook for subclasses: the database is ready, and nothing is served yet."""

    def announce(self) -> None:
        self.stdout.write(f"Zouave is at {settings.SITE_URL}/")
        if self.is_shared and not settings.ADDRESS.secure and settings.ADDRESS.host not in LOOPBACK:
            self.stdout.write("Phones on this network can scan this:")
            segno.make(f"{settings.SITE_URL}/", micro=False).terminal(sys.stdout, compact=True)
        self.stdout.flush()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, OverflowError, ValueError) as error:
        raise CommandError(
            f"Cannot listen on {host} port {port} ({error}): choose another with --host or --port."
        ) from error


def reachable_at(host: str) -> str:
    """The address at which others reach a server that listens on `host`."""
    if host not in EVERY_INTERFACE:
        return f"[{host}]" if ":" in host else host
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # sends nothing: it only asks the routing table
        except OSError:  # a network with no way out, such as a laptop's own hotspot
            return next(_own_addresses(), "127.0.0.1")
        return str(probe.getsockname()[0])


def _own_addresses() -> Iterator[str]:
    """This machine's addresses, with a home network's before a container's or a virtual one's."""
    ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = [ip for ip in ips if isinstance(ip, str) and not ip.startswith("127.")]
    return iter(sorted(found, key=lambda ip: (ip.startswith("169."), ip.startswith("172."))))
