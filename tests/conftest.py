from datetime import timedelta
from itertools import chain

import pytest
import time_machine
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection
from django.db.models import AutoField
from django.test import Client
from django.utils import translation
from hypothesis import settings as hypothesis

from zouave_site.server import daphne
from zouave_site.translating import compile_all

from .support import seeds
from .support.caches import forget_everything, keep_positions_uncommitted
from .support.clocks import BEGINNING, Time
from .support.common_site import CommonSite
from .support.site import Site
from .support.tables import make_guest, make_moderator, make_user
from .support.tweaks import let_no_count_run_out

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")


def pytest_sessionstart():
    compile_all()  # as a server does when it starts


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    """A browser or a site of its own takes seconds, so only the main ones are in `make test`."""
    for item in items:
        is_slow = item.get_closest_marker("own_site") or "chromium" in item.fixturenames
        if is_slow and not item.get_closest_marker("main"):
            item.add_marker("thorough")


def pytest_collection_finish():
    daphne.tune_collector()  # as a server does


def pytest_report_header():
    return f"seed: {seeds.SEED}"


@pytest.fixture(autouse=True)
def dice(request, monkeypatch):
    """Seeded by the test's name, so that it meets the same games alone as among the others."""
    forget_everything()
    return seeds.fix(monkeypatch.setattr, f"{seeds.SEED} {request.node.name}")


@pytest.fixture(autouse=True)
def alike_on_every_run(request, monkeypatch):
    """Rows are numbered from 1. Where no other process can share them, no real time passes."""
    mark = request.node.get_closest_marker("django_db")
    if not (mark or {"db", "transactional_db"} & set(request.fixturenames)):
        return
    request.getfixturevalue("db")
    number_rows_from_one()
    if connection.in_atomic_block:
        keep_positions_uncommitted(monkeypatch.setattr)
        if "time" not in request.fixturenames:
            request.getfixturevalue("creeping_time")


def number_rows_from_one():
    """Neither a rollback nor a flush winds the ids back, and a default portrait goes by them."""
    ours = (apps.get_app_config(name).get_models() for name in ("games", "accounts"))
    sequences = [
        {"table": model._meta.db_table, "column": model._meta.pk.column}
        for model in chain(*ours)
        if isinstance(model._meta.pk, AutoField)
    ]
    resets = connection.ops.sequence_reset_by_name_sql(no_style(), sequences)
    connection.ops.execute_sql_flush(resets)


@pytest.fixture(autouse=True)
def english_again():
    """A request leaves its language active on the thread that made it."""
    yield
    translation.deactivate()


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
def traveller():
    with time_machine.travel(BEGINNING, tick=False) as traveller:
        yield traveller


@pytest.fixture
def creeping_time(traveller):
    """A moment passes with each query, so that what is made later is the later."""

    def creep(execute, *query):
        traveller.shift(timedelta(microseconds=10))
        return execute(*query)

    with connection.execute_wrapper(creep):
        yield


@pytest.fixture
def time(db, traveller):
    return Time(traveller)


@pytest.fixture(scope="session")
def common_site(django_db_setup):
    with CommonSite() as running:
        yield running


@pytest.fixture
def site(transactional_db, request, monkeypatch):
    """A real server on the tests' database. A traceback in its log fails the test."""
    let_no_count_run_out(monkeypatch.setattr)  # since this process makes moves too
    marked = (tweak for mark in request.node.iter_markers("tweaks") for tweak in mark.args)
    tweaks = [let_no_count_run_out, *marked]
    if request.node.get_closest_marker("restarts"):
        serving = Site(tweaks=tweaks)
    else:
        serving = request.getfixturevalue("common_site").lent(tweaks)
    with serving as running:
        yield running
        assert "Traceback" not in running.log
