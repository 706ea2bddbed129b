"""Working through rows that are due, so that one bad row holds up no other."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)


@contextmanager
def put_off_on_failure(what: str, put_off: Callable[[], object]) -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError):
        raise  # the database's trouble, not this row's
    except Exception:
        logger.exception("%s failed, and will be tried again", what)
        put_off()
