"""How a command reports trouble to the host."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError
from django.db import DatabaseError, OperationalError, ProgrammingError, connection

from zouave_site.config.data_dir import open_data_dir


@contextmanager
def explained() -> Iterator[None]:
    """Turn trouble with a disk or a database, which a host can cure, into one sentence."""
    try:
        yield
    except OSError as error:
        what = f"Cannot use {error.filename or 'the disk'} ({error.strerror})"
        raise CommandError(f"{what}: check the path, its owner and the free space.") from error
    except DatabaseError as error:
        cause = str(error).strip().partition("\n")[0]
        denied = isinstance(error, ProgrammingError) and cause.startswith("permission denied")
        if not (denied or type(error) in (DatabaseError, OperationalError)):
            raise  # our mistake, so in full
        if connection.vendor == "sqlite":
            cure = f"check the owner and free space of {open_data_dir()}, or restore a backup"
        else:
            cure = "check that PostgreSQL is running, and that DATABASE_URL names its owner"
        raise CommandError(f"Cannot use the database ({cause}): {cure}.") from error
