"""What is passed on to sockets: a move, a sign-out, a changed account, and news."""

from typing import Any

from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from games.notices import outbox
from games.play import signals
from zouave_site.accounts.models import User

from . import publishing
from .publishing import account_group, recheck, refresh_homes, session_group

signals.changed.connect(publishing.publish)


@receiver(post_delete, sender=Session)
def sign_in_ended(instance: Session, **kwargs: Any) -> None:
    recheck(session_group(instance.session_key))


@receiver(post_save, sender=User)
def account_changed(instance: User, **kwargs: Any) -> None:
    recheck(account_group(instance.pk))


@receiver(outbox.posted)
def news_posted(user_ids: list[int], **kwargs: Any) -> None:
    refresh_homes(user_ids)
