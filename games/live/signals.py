"""A socket ends with its sign-out, password change or suspension."""

from typing import Any

from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from zouave_site.accounts.models import User

from .publishing import account_group, recheck, session_group


@receiver(post_delete, sender=Session)
def sign_in_ended(instance: Session, **kwargs: Any) -> None:
    recheck(session_group(instance.session_key))


@receiver(post_save, sender=User)
def account_changed(instance: User, **kwargs: Any) -> None:
    recheck(account_group(instance.pk))
