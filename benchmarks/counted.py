"""The `zouave` command, noting each query and each drawing of a table in a file."""

import os
import threading
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from django.db.backends.signals import connection_created
from jinja2 import Template

from zouave_site import cli
from zouave_site.management.commands import serve

TALLY = "BENCH_TALLY"  # the variable that names the file
QUERY, RENDER = "q", "r"
TABLE_TEMPLATE = "table/live.jinja"

# The clock and the sockets' upkeep query by the second and not by the action, so they are left out.
_periodic = ContextVar("periodic", default=False)


def note(mark: str) -> None:
    with Path(os.environ[TALLY]).open("a") as tally:
        tally.write(mark)


def count_query(execute: Callable[..., Any], *arguments: Any) -> Any:
    if not (_periodic.get() or threading.current_thread().daemon):
        note(QUERY)
    return execute(*arguments)


def watch_connection(connection: Any, **kwargs: Any) -> None:
    if count_query not in connection.execute_wrappers:
        connection.execute_wrappers.append(count_query)


def start_counting(command: serve.Command) -> None:
    from games import jobs

    render, run = Template.render, jobs.run

    def counted_render(template: Template, context: dict[str, Any]) -> str:
        if template.name == TABLE_TEMPLATE:
            note(RENDER)
        return render(template, context)

    async def marked_run() -> None:
        _periodic.set(True)  # which the tasks that it starts inherit
        await run()

    Template.render, jobs.run = counted_render, marked_run


if __name__ == "__main__":
    connection_created.connect(watch_connection)
    serve.Command.prepare = start_counting
    cli.main()
