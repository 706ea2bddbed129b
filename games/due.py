"""The one loop over rows that are due.

Whatever waits is a row with a due time, so a restart loses nothing and any server can do the work.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

logger = logging.getLogger(__name__)

BATCH = 50
RETRY_AFTER = timedelta(minutes=10)


def work_through(
    rows: QuerySet[Any],
    attend: Callable[[Any], object],
    *,
    by: str = "pk",
    when: str = "due_at",
    now: datetime | None = None,
    batch: int = BATCH,
    retry_after: timedelta = RETRY_AFTER,
) -> bool:
    """Attend to a batch of the rows whose `when` has come, and say whether more may be waiting.

    `attend` is called once for each value of their field `by`, the longest due first unless the
    rows have an order. If it fails, those rows are put off, so that they hold up no others."""
    now = now or timezone.now()
    due = rows.filter(**{f"{when}__lte": now})
    keys = list(
        (due if due.ordered else due.order_by(when, "pk")).values_list(by, flat=True)[:batch]
    )
    for key in dict.fromkeys(keys):
        try:
            attend(key)
        except (OperationalError, InterfaceError):
            raise  # the database's trouble, not these rows'
        except Exception:
            logger.exception("%s %s failed, and will be tried again", rows.model.__name__, key)
            due.filter(**{by: key}).update(**{when: now + retry_after})
    return len(keys) == batch
