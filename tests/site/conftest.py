import gc
import shutil

import pytest
from filelock import FileLock

from tests.support.services import Postgres, Redis
from tests.support.site import Site, zouave


@pytest.fixture
def data(tmp_path):
    """The settings of a site of the test's own, which does not exist yet."""
    return {"ZOUAVE_DATA_DIR": tmp_path / "data"}


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """Gives the path of a file or folder that the first worker to want it makes for them all."""
    own = tmp_path_factory.getbasetemp()

    def get(name, make):
        path = (own if worker_id == "master" else own.parent) / name
        with FileLock(f"{path}.lock"):
            if not path.exists():
                make(own / "draft")
                (own / "draft").rename(path)
        return path

    return get


@pytest.fixture(scope="session")
def first_start(made_once):
    """A data folder that has been served, for the tests that need not make one again."""

    def serve(folder):
        with Site(ZOUAVE_DATA_DIR=folder):
            pass

    return made_once("first-start", serve)


@pytest.fixture
def ready(data, first_start):
    """The settings of a site of the test's own, which exists and is empty."""
    shutil.copytree(first_start, data["ZOUAVE_DATA_DIR"])
    return data


@pytest.fixture
def collected(data, first_start):
    """Spares a site that does not exist yet the collecting of its static files."""
    shutil.copytree(first_start / "static", data["ZOUAVE_DATA_DIR"] / "static")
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
def migrated(postgres, made_once, tmp_path_factory):
    def migrate(dump):
        url, folder = postgres.new_database(), tmp_path_factory.mktemp("migrating")
        assert zouave("migrate", ZOUAVE_DATA_DIR=folder, DATABASE_URL=url).returncode == 0
        postgres.dump(url, dump)

    return postgres.load(made_once("migrated.sql", migrate))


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


@pytest.fixture
def no_collections():
    gc.disable()
    yield
    gc.enable()
