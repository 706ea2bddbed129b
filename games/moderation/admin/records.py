"""The read-only lists: games, seats, moves and the audit trail."""

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Game, Move, Seat
from games.moderation import audit

from .base import ReadOnly, ReadOnlyAdmin
from .site import desk


class SeatInline(ReadOnly, admin.TabularInline[Seat, Game]):
    model = Seat
    fields = ["number", "user", "name", "strength", "stand_in", "left", "place"]
    readonly_fields = ["name"]


class MoveInline(ReadOnly, admin.TabularInline[Move, Game]):
    model = Move
    fields = ["number", "written", "actor", "at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        return Move.objects.unveiled().unsealed()


@admin.register(Game, site=desk)
class GameAdmin(ReadOnlyAdmin):
    list_display = ["id", "status", "seat_count", "pace", "listed", "void", "created_at"]
    list_filter = ["status", "pace", "listed", "void"]
    search_fields = ["=id", "seats__user__username"]
    ordering = ["-created_at"]
    # The first shows whether a bot means to call, and the second tells of a sealed run.
    exclude = ["due_at", "standing"]
    inlines = [SeatInline, MoveInline]

    def view_on_site(self, game: Game) -> str:
        return game.get_absolute_url()


@admin.register(Seat, site=desk)
class SeatAdmin(ReadOnlyAdmin):
    list_display = ["name", "game_id", "number", "place"]
    list_select_related = ["user"]
    exclude = ["counted"]  # a player's figures are theirs alone
    search_fields = ["=game__id", "user__username"]
    ordering = ["-id"]


@admin.register(Move, site=desk)
class MoveAdmin(ReadOnlyAdmin):
    list_display = ["number", "game_id", "written", "actor", "at"]
    search_fields = ["=game__id"]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        return Move.objects.unveiled().unsealed()


@admin.register(LogEntry, site=desk)
class AuditTrailAdmin(ReadOnlyAdmin):
    list_display = ["action_time", "user", "object_repr", "change"]
    fields = ["action_time", "user", "object_repr", "change"]
    search_fields = ["user__username", "object_repr", "change_message"]

    def change(self, entry: LogEntry) -> str:
        # Django stores its own entries as JSON.
        return entry.get_change_message()

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return audit.visible_to(request.user.pk or 0)
