from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import caches
from django.test import Client
from hypothesis import settings as hypothesis

from .support import overheads, scheduling
from .support.clocks import Time
from .support.site import Site
from .support.tables import make_moderator, make_user
from .support.tweaks import outlast_flushes, wait_for_requests

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")


def pytest_configure():
    scheduling.ask_for_long_slices()


def pytest_collection_finish():
    overheads.cut()


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    for cache in caches.all():
        cache.clear()


@pytest.fixture
def ann(db):
    return make_user("Ann")


@pytest.fixture
def ben(db):
    return make_user("Ben")


@pytest.fixture
def cy(db):
    return make_user("Cy")


@pytest.fixture
def mona(db):
    """A moderator."""
    return make_moderator("Mona")


@pytest.fixture
def root(db):
    """A superuser."""
    return make_user("Root", is_staff=True, is_superuser=True)


@pytest.fixture
def client_of(db):
    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def time(db):
    with time_machine.travel(datetime(2031, 3, 1, 12, tzinfo=UTC), tick=False) as traveller:
        yield Time(traveller)


@pytest.fixture
def site(transactional_db):
    """A real server on the tests' database. A traceback in its log fails the test."""
    with Site() as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture(scope="module")
def server(django_db_setup):
    with Site(tweaks=[outlast_flushes]) as running:
        yield running


@pytest.fixture
def shared_site(transactional_db, server):
    """A `site` that outlasts the test. A traceback in its log fails the test that was running."""
    earlier = len(server.log)
    yield server
    wait_for_requests()
    logged = server.log[earlier:]
    assert "Traceback" not in logged, logged
