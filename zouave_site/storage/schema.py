"""How a database stands against this release's migrations."""

from django.core.management import call_command
from django.db import connections
from django.db.migrations.executor import MigrationExecutor

OUR_APPS = ("accounts", "games")


class Schema:
    def __init__(self, alias: str = "default") -> None:
        self.alias = alias
        executor = MigrationExecutor(connections[alias])
        loader = executor.loader
        applied = {key for key in loader.applied_migrations if key[0] in OUR_APPS}
        squashed = {key for each in loader.disk_migrations.values() for key in each.replaces}
        self.is_empty = not applied
        self.is_behind = bool(executor.migration_plan(loader.graph.leaf_nodes()))
        self.is_ahead = bool(applied - loader.disk_migrations.keys() - squashed)

    def migrate(self) -> None:
        call_command("migrate", database=self.alias, interactive=False, verbosity=0)
