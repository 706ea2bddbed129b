import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest
from django.db import IntegrityError, connection, transaction

from tests.support.tables import make_user
from zouave_site.server.sqlite.base import _threads_turn

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL queues its own writers."),
]


def commit():
    with transaction.atomic():
        make_user("Ben")
        assert _threads_turn.locked()


def roll_back():
    with suppress(IntegrityError), transaction.atomic():
        make_user("Ann")


def fail_outside_a_transaction():
    with suppress(IntegrityError):
        make_user("Ann")


def close_in_a_transaction():
    with transaction.atomic():
        connection.close()


@pytest.mark.parametrize(
    "write", [commit, roll_back, fail_outside_a_transaction, close_in_a_transaction]
)
def test_a_writer_gives_up_its_turn_however_it_ends(ann, write):
    write()

    assert not _threads_turn.locked()


def test_a_lone_insert_has_committed_before_its_turn_ends(db, monkeypatch):
    seen_by_another, end_turn = [], connection._end_turn

    def look_then_end():
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as another:
            seen_by_another.extend(another.execute("SELECT username FROM accounts_user"))
        end_turn()

    monkeypatch.setattr(connection, "_end_turn", look_then_end)

    make_user("Ann")

    assert seen_by_another == [("Ann",)]


def test_another_process_must_wait_for_its_turn(db):
    lock = f"{connection.settings_dict['NAME']}.lock"
    another = [sys.executable, "-c", f"import filelock; filelock.FileLock({lock!r}).acquire(0)"]

    with transaction.atomic():
        assert subprocess.run(another, capture_output=True).returncode == 1
    assert subprocess.run(another).returncode == 0
