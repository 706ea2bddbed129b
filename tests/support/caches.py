from types import SimpleNamespace

from django.contrib.contenttypes.models import ContentType
from django.core.cache import caches
from django.db import connection

from games.notices import push_service
from games.play import history


def forget_positions():
    history._latest.clear()
    history._whole.clear()


def forget_everything():
    """Of an earlier test, whose ids come round again."""
    for cache in caches.all():
        cache.clear()
    forget_positions()
    ContentType.objects.clear_cache()
    push_service.site_key.cache_clear()


def keep_positions_uncommitted(patch):
    """Until a rollback. In a test that never commits, each move would replay its whole game."""
    roll_back = connection.savepoint_rollback

    def roll_back_and_forget(savepoint):
        roll_back(savepoint)
        forget_positions()

    patch(history, "transaction", SimpleNamespace(on_commit=lambda keep: keep()))
    patch(connection, "savepoint_rollback", roll_back_and_forget)
