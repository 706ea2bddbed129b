"""The one check that a data folder still has the site that it had. Every command makes it."""

from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from zouave_site.config import data_dir


def require_whole() -> None:
    folder = settings.DATA_DIR
    site = data_dir.manifest(folder)
    if not site:
        return
    for key in site["keys"]:
        data_dir.keep_key(folder / key, make=str)  # which makes none that the manifest names
    if site.get("database", _database()) != _database():
        raise ImproperlyConfigured(
            f"This site's database is {site['database']}, but DATABASE_URL now leads to "
            f"{_database()}: set it as it was, or move the site with `zouave restore FILE`."
        )
    if not _has_tables():
        raise data_dir.damaged(folder, f"The site's database, {_database()}, is gone or empty")


def remember() -> None:
    data_dir.remember_site(settings.DATA_DIR, _database())


def _database() -> str:
    """A name that stays the same when the folder, or PostgreSQL's server, is moved."""
    if connection.vendor != "sqlite":
        return "PostgreSQL"
    file = Path(connection.settings_dict["NAME"])
    return file.name if file.parent == settings.DATA_DIR else str(file)


def _has_tables() -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False  # and connecting would make it
    return "django_migrations" in connection.introspection.table_names()
