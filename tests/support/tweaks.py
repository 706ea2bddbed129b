"""Changes that no setting can make, which a `Site` runs in its server before it listens.

Each imports the module that it changes, since only the server needs that."""

import fcntl
import random
import re

from django.conf import settings
from django.core.signals import request_started

LOCAL_ENDPOINT = re.compile(r"http://127\.0\.0\.1:\d+/\w+")


def push_to_loopback_only():
    from games.notices import push_service

    push_service.KNOWN_ENDPOINT = LOCAL_ENDPOINT


def deal_short_games():
    """Two players finish this shuffle of 28 cards in 23 actions."""
    from games.lobby.dealing import dice

    shuffled = dice.sample
    dice.sample = lambda cards, n: (random.Random(672).sample if n == 28 else shuffled)(cards, n)


def check_sign_ins_often():
    from games.live import upkeep

    upkeep.SIGN_INS_CHECKED_EVERY = 0.2


def wait_for_no_one():
    from zouave_site.server import daphne, protocols

    protocols.REQUEST_TIMEOUT, daphne.PING_INTERVAL, daphne.PING_TIMEOUT = 0.5, 0.1, 1


def hold_the_rules_page():
    """Until the test lets go of the lock on `held.lock`."""

    def hold(scope, **_):
        if scope["path"] == "/rules/":
            with (settings.DATA_DIR / "held.lock").open("a") as file:
                fcntl.flock(file, fcntl.LOCK_SH)

    request_started.connect(hold, weak=False)
