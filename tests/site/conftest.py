import shutil

import pytest

from tests.support.seeds import SEED
from tests.support.services import Postgres, Redis
from tests.support.site import Site, zouave


@pytest.fixture
def data(tmp_path):
    """The settings of a site of the test's own, which does not exist yet."""
    return {"ZOUAVE_DATA_DIR": tmp_path / "data"}


@pytest.fixture(scope="session")
def first_start(tmp_path_factory):
    """A data folder that has been served, for the tests that need not make one again."""
    folder = tmp_path_factory.mktemp("first-start") / "data"
    with Site(seed=SEED, ZOUAVE_DATA_DIR=folder):
        pass
    return folder


@pytest.fixture
def ready(data, first_start):
    """The settings of a site of the test's own, which exists and is empty."""
    shutil.copytree(first_start, data["ZOUAVE_DATA_DIR"])
    return data


@pytest.fixture
def collected(data, first_start):
    """Spares a site that does not exist yet the making of its static files and catalogues."""
    for folder in ("static", "locale"):
        shutil.copytree(first_start / folder, data["ZOUAVE_DATA_DIR"] / folder)
    shutil.copy(first_start / "static.stamp", data["ZOUAVE_DATA_DIR"])


@pytest.fixture
def own_site(ready):
    with Site(**ready) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture
def on_postgres(data, postgres):
    return data | {"DATABASE_URL": postgres.new_database()}


@pytest.fixture(scope="session")
def migrated(postgres, tmp_path_factory):
    url, folder = postgres.new_database(), tmp_path_factory.mktemp("migrating")
    assert zouave("migrate", ZOUAVE_DATA_DIR=folder, DATABASE_URL=url).returncode == 0
    return url


@pytest.fixture
def ready_on_postgres(ready, postgres, migrated):
    for name in ("zouave.sqlite3", "manifest.json"):
        (ready["ZOUAVE_DATA_DIR"] / name).unlink()
    return ready | {"DATABASE_URL": postgres.new_database(like=migrated)}


@pytest.fixture
def shared(ready_on_postgres, redis):
    """The settings of a site that several servers can share."""
    return ready_on_postgres | {"REDIS_URL": redis.url}


@pytest.fixture(params=["ready", "ready_on_postgres"], ids=["sqlite", "postgres"])
def either(request):
    return request.getfixturevalue(request.param)
