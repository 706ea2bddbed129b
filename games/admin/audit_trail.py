from django.contrib import admin
from django.contrib.admin.models import LogEntry

from .base import ReadOnlyAdmin


@admin.register(LogEntry)
class AuditTrailAdmin(ReadOnlyAdmin):
    list_display = ["action_time", "user", "object_repr", "change_message"]
    search_fields = ["user__username", "object_repr", "change_message"]
