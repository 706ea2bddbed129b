"""One server for many tests, since a start costs more than most of them do.

It is lent to one test at a time, and between tests it answers nothing and runs no job. The test's
process talks to it on its standard input, in lines of JSON: a seed and tweaks begin a test, pushes
may follow, and `null` ends it. The server answers the first and the last with "done"."""

import asyncio
import json
import signal
import socket
import threading
import traceback
from contextlib import asynccontextmanager, contextmanager, suppress

import pytest
from django.db import close_old_connections, connections
from django.utils.module_loading import import_string

from games import jobs
from games.chance import dice
from games.jobs import JOBS, get_ready, keep_up_sockets
from games.table import upkeep
from games.table.publishing import publisher
from zouave_site import startup
from zouave_site.server.consumer import in_thread

from . import seeds
from .caches import forget_everything
from .pages import on_both_socket_threads
from .site import TIMEOUT, Site, names_of


class CommonSite(Site):
    def __init__(self):
        super().__init__(tweaks=[work_only_when_lent], seed=seeds.SEED)

    def start(self):
        self.line, its = socket.socketpair()
        self.line.settimeout(TIMEOUT)
        with its:
            super().start(stdin=its)

    @contextmanager
    def lent(self, tweaks):
        if self.process.poll() is not None:  # an earlier test broke it
            self.start()
        self.output.seek(0)
        self.output.truncate()
        self._ask({"seed": dice.random(), "tweaks": names_of(tweaks)}, "A tweak may have failed.")
        try:
            yield self
        finally:
            self._ask(None, "Close every socket. A test that stops it needs the mark `restarts`.")
            print(self.log)  # pytest shows it if the test failed
        assert "Traceback" not in self.log

    def push(self, groups, message):
        """Have the server tell its sockets, as it would of a change that it had made itself."""
        self._tell([groups, message])

    def _tell(self, order):
        self.line.sendall(f"{json.dumps(order)}\n".encode())

    def _ask(self, order, advice):
        with suppress(OSError):
            self._tell(order)
            if self.line.recv(4) == b"done":
                return
        self.kill()
        pytest.fail(f"The shared server did not answer. {advice}\n{self.log}", pytrace=False)


# The rest runs in the server.


def work_only_when_lent(patch):
    from zouave_site.asgi import application

    door = Door(application.application)
    patch(application, "application", door)
    patch(jobs, "run", lambda: serve_tests(door))
    startup._held.close()  # its claim on the data, which a test's own server will need


class Door:
    """Stands before the site, and knows when the last request or socket has left."""

    def __init__(self, application):
        self.application, self.is_open, self.inside = application, False, 0

    async def __call__(self, scope, receive, send):
        if self.is_open:
            self.inside += 1
            try:
                await self.application(scope, receive, send)
            finally:
                self.inside -= 1

    async def shut(self):
        self.is_open = False
        while self.inside:
            await asyncio.sleep(0.005)


async def serve_tests(door):
    publisher.start()
    reader, writer = await asyncio.open_connection(sock=socket.socket(fileno=0))
    try:
        while order := await reader.readline():
            async with at_work(**json.loads(order)):
                door.is_open = True
                writer.write(b"done")
                while push := json.loads(await reader.readline()):
                    publisher.send(*push)
                await door.shut()
            writer.write(b"done")
    except Exception:
        traceback.print_exc()
    signal.raise_signal(signal.SIGTERM)  # the tests have gone, or cannot go on


@asynccontextmanager
async def at_work(seed, tweaks):
    """For one test, the server is as it would be just after its start."""
    with pytest.MonkeyPatch.context() as changes:
        seeds.fix(changes.setattr, seed)
        for name in tweaks:
            import_string(name)(changes.setattr)
        await in_thread(forget_everything)()
        await in_thread(get_ready)()
        stop = threading.Event()
        threads = [threading.Thread(target=repeat, args=(*job, stop)) for job in JOBS]
        for thread in threads:
            thread.start()
        keeping_up = asyncio.create_task(keep_up_sockets())
        try:
            yield
        finally:
            stop.set()
            keeping_up.cancel()
            await upkeep.save_presence()
            await on_both_socket_threads(connections.close_all)
            for thread in threads:
                thread.join()


def repeat(job, rest, stop):
    """A job that raises is not run again, since its traceback fails the test."""
    while not stop.wait(0 if job() else rest):
        close_old_connections()
    connections.close_all()
