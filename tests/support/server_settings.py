"""The real settings, with what the tests and their servers both change."""

import os

from zouave_site.settings import *  # noqa: F403
from zouave_site.settings import CHANNEL_LAYERS, DATABASES, REDIS_URL

PASSWORD_HASHERS = ["tests.support.hashers.CheapArgon2"]
if "init_command" in (options := DATABASES["default"]["OPTIONS"]):
    # So that code which counts on an order that it did not ask for fails at once.
    options["init_command"] += "; PRAGMA reverse_unordered_selects=ON"
if REDIS_URL:  # whose channels, unlike its keys, are common to all its databases
    CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] += os.environ.get("PYTEST_XDIST_WORKER", "")
