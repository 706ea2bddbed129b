"""Run pytest on a PostgreSQL and a Redis that last as long as it does: `make test-services`."""

import os
import subprocess
import sys

from .services import Postgres, Redis

if __name__ == "__main__":
    with Postgres(stderr=subprocess.DEVNULL) as postgres, Redis(stdout=subprocess.DEVNULL) as redis:
        urls = {"TEST_DATABASE_URL": postgres.new_database(), "TEST_REDIS_URL": redis.url}
        pytest = subprocess.run(
            [sys.executable, "-m", "pytest", *sys.argv[1:]], env=os.environ | urls
        )
    sys.exit(pytest.returncode)
