from contextlib import suppress

import pytest
from django.db import IntegrityError, connection, transaction

from tests.support.tables import make_user
from zouave_site.storage.sqlite.base import _turn

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL queues its own writers."),
]


def commit():
    with transaction.atomic():
        make_user("Ben")
        assert _turn.locked()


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

    assert not _turn.locked()
