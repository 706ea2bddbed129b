from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import caches
from django.test import Client
from django.utils import translation
from hypothesis import settings as hypothesis

from zouave_site.translating.compiling import compile_all

from .support.clocks import Time
from .support.site import Site
from .support.tables import make_guest, make_moderator, make_user

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")


def pytest_sessionstart():
    compile_all()  # as a server does when it starts


@pytest.fixture(autouse=True)
def english_again():
    """A request leaves its language active on the thread that made it."""
    yield
    translation.deactivate()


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
def guest(db):
    return make_guest()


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
def tweaks():
    """What `site` changes in its server. A folder's conftest can override this."""
    return []


@pytest.fixture
def site(transactional_db, tweaks):
    """A real server on the tests' database. A traceback in its log fails the test."""
    with Site(tweaks=tweaks) as running:
        yield running
        assert "Traceback" not in running.log
