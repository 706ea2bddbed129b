"""Who the moderators are: the active staff who may rule, however they came by the permission."""

from django.contrib.auth.models import AnonymousUser, Group, Permission
from django.db import transaction
from django.db.models import QuerySet

from zouave_site.accounts.models import User

GROUP = "Moderators"
RULE_PERMISSION = "games.rule_dispute"
DESK_PERMISSIONS = ("view_dispute", "rule_dispute")


def everyone() -> QuerySet[User]:
    return User.objects.with_perm(RULE_PERMISSION).filter(is_staff=True)


def is_moderator(user: User | AnonymousUser) -> bool:
    return user.is_staff and everyone().filter(pk=user.pk or 0).exists()


@transaction.atomic
def appoint(user: User) -> None:
    group, _ = Group.objects.get_or_create(name=GROUP)
    group.permissions.set(_desk_permissions())
    user.groups.add(group)
    user.is_staff = True
    user.save(update_fields=["is_staff"])


@transaction.atomic
def dismiss(user: User) -> None:
    user.groups.remove(*Group.objects.filter(name=GROUP))
    user.user_permissions.remove(*_desk_permissions())
    user.is_staff = user.is_superuser
    user.save(update_fields=["is_staff"])


def _desk_permissions() -> QuerySet[Permission]:
    return Permission.objects.filter(codename__in=DESK_PERMISSIONS)
