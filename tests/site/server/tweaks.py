"""Changes to a test's own server. As in `tests.support.tweaks`, imports come late."""

TWISTEDS_PATIENCE = 0.1  # seconds


def break_downloads():
    from games.players import personal_data

    def export(user):
        yield "{"
        raise RuntimeError("The download broke.")

    personal_data.export = export


def make_twisted_impatient():
    from twisted.web.http import HTTPFactory

    begin = HTTPFactory.__init__
    HTTPFactory.__init__ = lambda factory: begin(factory, timeout=TWISTEDS_PATIENCE)


def use_the_stock_redis_layer():
    from channels.layers import get_channel_layer
    from channels_redis.pubsub import RedisPubSubChannelLayer
    from django.conf import settings

    settings.CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [settings.REDIS_URL]},
    }
    assert isinstance(get_channel_layer(), RedisPubSubChannelLayer)


def never_catch_up():
    """So that a page hears only what the channel layer brings it."""
    from games.live import upkeep

    upkeep.TABLES_CHECKED_EVERY = upkeep.SIGN_INS_CHECKED_EVERY = 3600
