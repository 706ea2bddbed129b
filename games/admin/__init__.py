import allauth.account.admin  # noqa: F401
import django.contrib.auth.admin  # noqa: F401
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.models import Group

from . import audit_trail, desk, games, players  # noqa: F401

# Players look after their own addresses, and `zouave moderator` after the one group.
admin.site.unregister([EmailAddress, Group])

admin.site.site_header = admin.site.site_title = "Zouave"
admin.site.index_title = "The moderators' desk"
admin.site.enable_nav_sidebar = False
admin.site.disable_action("delete_selected")
