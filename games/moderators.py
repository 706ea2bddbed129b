"""Who the moderators are."""

from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.db.models import Q, QuerySet

from zouave_site.accounts.models import User

GROUP = "Moderators"
DESK_PERMISSIONS = ("view_dispute", "rule_dispute")


def everyone() -> QuerySet[User]:
    may_rule = Q(is_superuser=True) | Q(groups__permissions__codename="rule_dispute")
    return User.objects.filter(may_rule, is_staff=True, is_active=True).distinct()


@transaction.atomic
def appoint(user: User) -> None:
    group, _ = Group.objects.get_or_create(name=GROUP)
    group.permissions.set(Permission.objects.filter(codename__in=DESK_PERMISSIONS))
    user.groups.add(group)
    user.is_staff = True
    user.save(update_fields=["is_staff"])


@transaction.atomic
def dismiss(user: User) -> None:
    user.groups.remove(*Group.objects.filter(name=GROUP))
    user.is_staff = user.is_superuser
    user.save(update_fields=["is_staff"])
