"""For a test's server: the real settings, with the tests' password hasher."""

from zouave_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["tests.support.hashers.CheapArgon2"]
