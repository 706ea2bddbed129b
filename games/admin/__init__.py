from django.contrib import admin

from . import audit_trail, desk, games, players  # noqa: F401

admin.site.site_header = admin.site.site_title = "Zouave"
admin.site.index_title = "The moderators' desk"
admin.site.enable_nav_sidebar = False
admin.site.disable_action("delete_selected")
