"""The real settings, over a throwaway data folder.

TEST_DATABASE_URL and TEST_REDIS_URL run the suite on PostgreSQL and Redis. It empties that Redis.
"""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

# A developer's own site must never be the one under test.
for name in list(os.environ):
    if name.startswith("ZOUAVE_") or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        del os.environ[name]
os.environ["ZOUAVE_DATA_DIR"] = tempfile.mkdtemp(prefix="zouave-tests-")
atexit.register(shutil.rmtree, os.environ["ZOUAVE_DATA_DIR"], ignore_errors=True)
Path(os.environ["ZOUAVE_DATA_DIR"], "secret-key").write_text("k" * 50)  # it keys the bots' dice

if url := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url
if url := os.environ.get("TEST_REDIS_URL"):
    worker = os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")
    os.environ["REDIS_URL"] = f"{url}?db={worker}"

from .support.server_settings import *  # noqa: E402, F403
from .support.server_settings import DATABASES  # noqa: E402

if "DATABASE_URL" not in os.environ:  # a file, so that a real server can share it
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
STORAGES = {"staticfiles": {"BACKEND": "tests.support.storage.Uncollected"}}
