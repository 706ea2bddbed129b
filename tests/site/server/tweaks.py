"""Changes to a server of a test's own. tests/support/tweaks.py has those that others need too."""

import fcntl

from channels.layers import get_channel_layer
from django.conf import settings
from django.core.signals import request_started
from twisted.web.http import HTTPFactory

from games.players import personal_data
from zouave_site.server import daphne

TWISTEDS_PATIENCE = 0.1  # seconds


def break_downloads(patch):
    def export(user):
        yield "{"
        raise RuntimeError("The download broke.")

    patch(personal_data, "export", export)


def make_twisted_impatient(patch):
    begin = HTTPFactory.__init__
    patch(HTTPFactory, "__init__", lambda factory: begin(factory, timeout=TWISTEDS_PATIENCE))


def wait_for_no_request(patch):
    patch(daphne, "REQUEST_TIMEOUT", 3)


def ping_often(patch):
    patch(daphne, "PING_INTERVAL", 0.1)
    patch(daphne, "PING_TIMEOUT", 3)


def use_the_stock_redis_layer(patch):
    from channels_redis.pubsub import RedisPubSubChannelLayer

    settings.CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [settings.REDIS_URL]},
    }
    assert isinstance(get_channel_layer(), RedisPubSubChannelLayer)


def hold_the_rules_page(patch):
    """Until the test lets go of the lock on `held.lock`."""

    def hold(scope, **_):
        if scope["path"] == "/rules/":
            with (settings.DATA_DIR / "held.lock").open("a") as file:
                fcntl.flock(file, fcntl.LOCK_SH)

    request_started.connect(hold, weak=False)
