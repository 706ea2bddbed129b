"""A throwaway PostgreSQL and Redis on loopback. Each gives its URL."""

import asyncio
import os
import secrets
import shutil
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from .processes import HOST, TIME_TO_START, Unavailable, free_port, listening, scratch_folder


@asynccontextmanager
async def postgresql() -> AsyncIterator[str]:
    programs, port, password = _postgresql_programs(), free_port(), secrets.token_hex()
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with scratch_folder() as folder:
        data, password_file = folder / "data", folder / "password"
        password_file.write_text(password)
        if user:
            shutil.chown(folder, user)
            shutil.chown(password_file, user)
        options = {"user": user, "cwd": folder}
        create = [programs / "initdb", "--username=zouave", f"--pwfile={password_file}"]
        create += ["--auth=scram-sha-256", "--encoding=UTF8", "--no-locale", "--no-sync", data]
        subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **options)

        serve = [programs / "postgres", "-D", data, "-h", HOST, "-p", port, "-k", folder]
        serve.append("--log_min_messages=panic")  # Zouave's own log has any error that matters
        async with listening("PostgreSQL", serve, port, {}, **options):
            is_ready = [programs / "pg_isready", "--quiet", f"--host={HOST}", f"--port={port}"]
            async with asyncio.timeout(TIME_TO_START):
                while subprocess.run(is_ready).returncode:  # it listens before it is ready
                    await asyncio.sleep(0.1)
            yield f"postgres://zouave:{password}@{HOST}:{port}/postgres"


@asynccontextmanager
async def redis() -> AsyncIterator[str]:
    if not shutil.which("redis-server"):
        raise Unavailable("Redis is not installed")
    port = free_port()
    with scratch_folder() as folder:
        command = ["redis-server", "--bind", HOST, "--port", port, "--save", "", "--dir", folder]
        async with listening("Redis", command, port, {}):
            yield f"redis://{HOST}:{port}/0"


def _postgresql_programs() -> Path:
    # Debian keeps them off the PATH.
    initdb = shutil.which("initdb") or max(
        Path("/usr/lib").glob("postgresql/*/bin/initdb"), default=""
    )
    if not initdb:
        raise Unavailable("PostgreSQL is not installed")
    return Path(initdb).resolve().parent
