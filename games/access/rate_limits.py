"""How often a player may do things. The counts are in the cache, which servers share."""

import time
from dataclasses import dataclass

from django.core.cache import caches

from games.words import Refused


class TooFast(Refused):
    pass


@dataclass(frozen=True)
class Limit:
    what: str
    count: int
    seconds: int
    period: str

    def spend(self, user_id: int) -> None:
        cache = caches["brief" if self.seconds <= 60 else "default"]
        key = f"limit:{self.what.replace(' ', '-')}:{user_id}:{int(time.time() // self.seconds)}"
        try:
            spent = 1 if cache.add(key, 1, self.seconds * 2) else cache.incr(key)
        except ValueError:  # the cache lost the count between the two
            return
        if spent > self.count:
            raise TooFast(
                f"That is more than {self.count} {self.what} in {self.period}. Wait, and try again."
            )


ACTIONS = Limit("actions", 200, 10, "ten seconds")
MESSAGES = Limit("messages", 20, 60, "a minute")
NEW_TABLES = Limit("new tables", 60, 3600, "an hour")
NEW_CIRCLES = Limit("new circles", 10, 86400, "a day")
INVITATIONS = Limit("invitations", 20, 86400, "a day")
REPORTS = Limit("reports", 10, 86400, "a day")
EXPORTS = Limit("downloads", 10, 3600, "an hour")
