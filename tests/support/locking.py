"""Work on another connection, which meets the locks that a test holds."""

from time import monotonic, sleep

import pytest
from django.db import connection

from tests.support.site import TIMEOUT


def on_its_own_connection(work, *args, **kwargs):
    try:
        work(*args, **kwargs)
    finally:
        connection.close()


def wait_until_we_hold_someone_up():
    give_up_at = monotonic() + TIMEOUT
    with connection.cursor() as cursor:
        while monotonic() < give_up_at:
            cursor.execute(
                "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            if cursor.fetchone():
                return
            sleep(0.01)
    pytest.fail("Nobody waited for a lock of ours.")
