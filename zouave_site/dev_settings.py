"""The settings of `make dev`: debug pages, and a browser that reloads when a file changes."""

import os
from pathlib import Path

# Never a real site's data, its cookies or its players' addresses.
for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "ZOUAVE_PROXY"):
    os.environ.pop(name, None)
os.environ["ZOUAVE_DATA_DIR"] = str(Path(__file__).parents[1] / ".dev-data")
os.environ["ZOUAVE_COOKIE_PREFIX"] = "dev-"
os.environ["EMAIL_URL"] = "consolemail://"

from .settings import *  # noqa: E402, F403
from .settings import DATABASES, INSTALLED_APPS, LOGGING, MIDDLEWARE  # noqa: E402

DEBUG = True
INSTALLED_APPS = [*INSTALLED_APPS, "django_browser_reload"]
MIDDLEWARE = [*MIDDLEWARE, "django_browser_reload.middleware.BrowserReloadMiddleware"]
DATABASES["default"]["CONN_MAX_AGE"] = 0  # each request has a thread of its own here
LOGGING = {**LOGGING, "loggers": {"django": {"handlers": [], "level": "INFO"}}}
