"""How a database stands against this release's migrations."""

from django.apps.registry import Apps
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
        self.loader = loader
        self.is_empty = not applied
        self.is_behind = bool(executor.migration_plan(loader.graph.leaf_nodes()))
        self.is_ahead = bool(applied - loader.disk_migrations.keys() - squashed)

    def copy_to(self, alias: str) -> Apps:
        """Give an empty database this one's tables, however far behind it is, and return their
        models."""
        applied = [key for key in self.loader.applied_migrations if key in self.loader.graph]
        executor = MigrationExecutor(connections[alias])
        plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
        steps = [step for step in plan if (step[0].app_label, step[0].name) in applied]
        return executor.migrate(None, plan=steps).apps

    def migrate(self) -> None:
        call_command("migrate", database=self.alias, interactive=False, verbosity=0)
