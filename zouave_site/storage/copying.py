"""Copying a whole database, between SQLite and PostgreSQL in either direction."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import Model

from zouave_site.config import environment

from .schema import Schema

BATCH = 2000


@contextmanager
def opened(file: Path) -> Iterator[str]:
    """The alias of a SQLite file, for as long as the block lasts."""
    alias = "copy"
    config = connections.configure_settings({"default": environment.sqlite(file)})
    connections.settings[alias] = config["default"]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def save_as(file: Path) -> None:
    """Copy the site's database as it stands at one moment, while play goes on."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with connection.wrap_database_errors, closing(sqlite3.connect(file)) as copy:
            connection.connection.backup(copy)
        return
    with opened(file) as alias, transaction.atomic():
        connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        _copy_rows(Schema().copy_to(alias), source="default", target=alias)


def load_into_postgres(file: Path) -> None:
    """Replace the site's tables with the file's, all or nothing."""
    ours = tuple(f"{label}_" for label in ("django", *apps.app_configs))
    with opened(file) as alias, transaction.atomic():
        Schema(alias).migrate()
        for table in connection.introspection.table_names():
            if table.startswith(ours):  # they may be a later release's
                connection.cursor().execute(f"DROP TABLE {_quoted(table)} CASCADE")
        Schema().migrate()
        connection.check_constraints()  # PostgreSQL truncates no table with checks pending
        _copy_rows(apps, source=alias, target="default")


def _copy_rows(registry: Apps, *, source: str, target: str) -> None:
    database, models = connections[target], registry.get_models(include_auto_created=True)
    models = [model for model in models if not model._meta.proxy]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target), database.cursor() as cursor:
        # Migrating has made content types and permissions, perhaps with other ids.
        database.ops.execute_sql_flush(database.ops.sql_flush(no_style(), tables))
        for model in models:
            _copy_table(model, source, target)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    # Not bulk_create, which would stamp auto_now fields afresh.
    database, fields = connections[target], model._meta.concrete_fields
    columns = ", ".join(_quoted(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {_quoted(model._meta.db_table)} ({columns}) VALUES ({marks})"
    found = model._base_manager.using(source).values_list(*(field.attname for field in fields))
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in found.order_by().iterator(BATCH)
    )
    with database.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)  # both databases quote alike
