"""A PostgreSQL and a Redis of a test's own, on loopback, which it may stop and start."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from .site import TIMEOUT, eventually, free_port


def lacking(what):
    """Skip the test or, in CI, fail it."""
    give_up = pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip
    give_up(f"This test needs {what}, which is not installed.")


def program(*names):
    """Where the first of these programs is."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([*map(str, debian), os.environ["PATH"], "/usr/sbin"])
    found = filter(None, (shutil.which(name, path=path) for name in names))
    return next(found, None) or lacking(" or ".join(names))


class Service:
    stop_signal = signal.SIGTERM

    def __init__(self, command, port, **options):
        self.command, self.port, self.options = list(map(str, command)), port, options

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        self.process = subprocess.Popen(self.command, **self.options)
        try:
            eventually(lambda: self.process.poll() is not None or self.answers(), timeout=90)
            assert self.process.poll() is None, f"{self.command[0]} did not start."
        except BaseException:
            self.stop()
            raise

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(TIMEOUT)

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Redis(Service):
    def __init__(self, **options):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}"
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
        command += ["--databases", 256]  # the suite takes one for each worker
        super().__init__(command, port, cwd="/", **options)


class Postgres(Service):
    stop_signal = signal.SIGQUIT  # like a crash: it must recover from its log

    def __init__(self, **options):
        initdb, port = program("initdb"), free_port()
        self.folder = tempfile.mkdtemp(prefix="zouave-postgres-")
        options["cwd"] = "/"
        if os.getuid() == 0:  # which PostgreSQL refuses to be
            options["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        make = [initdb, self.folder, "--no-sync", "--auth=trust", "--username=zouave", "-E", "UTF8"]
        subprocess.run(
            [*make, "--locale=C.UTF-8"], check=True, stdout=subprocess.DEVNULL, **options
        )
        command = [program("postgres"), "-D", self.folder, "-h", "127.0.0.1", "-p", port, "-k", ""]
        super().__init__(command, port, **options)

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def answers(self):
        return self._client("pg_isready").returncode == 0

    def new_database(self, like="/template1"):
        name = f"site_{os.urandom(4).hex()}"
        self._client("createdb", "--template", like.rpartition("/")[2], name).check_returncode()
        return f"postgres://zouave@127.0.0.1:{self.port}/{name}"

    def _client(self, name, *arguments):
        server = ["-h", "127.0.0.1", "-p", str(self.port), "-U", "zouave"]
        return subprocess.run([program(name), *server, *arguments], capture_output=True)


def make_certificate(folder):
    """For localhost. Returns the files of the certificate and of its key."""
    command = [program("openssl"), "req", "-x509", "-nodes", "-newkey", "ec"]
    command += ["-pkeyopt", "ec_paramgen_curve:P-256"]
    command += ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    command += ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"
