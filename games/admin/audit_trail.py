from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest

from games.moderation import audit

from .base import ReadOnlyAdmin
from .site import desk


@admin.register(LogEntry, site=desk)
class AuditTrailAdmin(ReadOnlyAdmin):
    list_display = ["action_time", "user", "object_repr", "change"]
    fields = ["action_time", "user", "object_repr", "change"]
    search_fields = ["user__username", "object_repr", "change_message"]

    def change(self, entry: LogEntry) -> str:
        """Django stores its own entries as JSON."""
        return entry.get_change_message()

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return audit.visible_to(request.user.pk or 0)
