import gc

import pytest

from tests.support.services import Postgres, Redis
from tests.support.site import Site


@pytest.fixture
def data(tmp_path):
    """The settings of a site of the test's own, which does not exist yet."""
    return {"ZOUAVE_DATA_DIR": tmp_path / "data"}


@pytest.fixture
def own_site(data):
    with Site(**data) as running:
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


@pytest.fixture
def shared(on_postgres, redis):
    """The settings of a site that several servers can share."""
    return on_postgres | {"REDIS_URL": redis.url}


@pytest.fixture(params=["sqlite", "postgres"])
def either(request):
    return request.getfixturevalue("data" if request.param == "sqlite" else "on_postgres")


@pytest.fixture
def no_collections():
    gc.disable()
    yield
    gc.enable()
