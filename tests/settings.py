"""The real settings, over a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["ZOUAVE_DATA_DIR"] = tempfile.mkdtemp(prefix="zouave-tests-")
atexit.register(shutil.rmtree, os.environ["ZOUAVE_DATA_DIR"], ignore_errors=True)
# A developer's own site must never be the one under test.
for name in ("ZOUAVE_URL", "ZOUAVE_SIGNUP", "DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
    os.environ.pop(name, None)

from zouave_site.settings import *  # noqa: E402, F403
from zouave_site.settings import DATABASES  # noqa: E402

# The site's own file, so that a real server on this folder shares the tests' data.
DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
