"""The read-only lists: games, seats, moves and the audit trail."""

from functools import cached_property
from typing import Any, cast

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from games.models import Game, Move, Seat
from games.moderation import audit
from zouave_site.accounts import names

from .base import ReadOnly, ReadOnlyAdmin
from .site import desk

MAX_LISTED = 1000


class Newest(Paginator[Any]):
    """Stops counting at `MAX_LISTED`, since a site may have millions of moves."""

    @cached_property
    def count(self) -> int:
        return cast(QuerySet[Any], self.object_list).order_by()[:MAX_LISTED].count()


class PlayAdmin(ReadOnlyAdmin):
    """The newest games, seats or moves. A search, which stays on an index, finds older ones:
    `search_fields` are the ways from a row to its game and to its player's `name_key`."""

    paginator = Newest
    search_help_text = "A game's id, or a player's whole name."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        by_game, by_name = self.search_fields
        is_a_game = Game.objects.filter(pk=term).exists()
        return queryset.filter(
            Q((by_game, term) if is_a_game else (by_name, names.key(term)))
        ), False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = f"{self.opts.verbose_name_plural}, the newest {MAX_LISTED:,} at most"
        return super().changelist_view(request, {"title": title.capitalize()})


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
class GameAdmin(PlayAdmin):
    list_display = ["id", "status", "seat_count", "pace", "listed", "void", "created_at"]
    list_filter = ["status", "pace", "listed", "void"]
    search_fields = ["pk", "seats__user__name_key"]
    ordering = ["-created_at"]
    # The first shows whether a bot means to call, and the second tells of a sealed run.
    exclude = ["due_at", "standing"]
    inlines = [SeatInline, MoveInline]

    def view_on_site(self, game: Game) -> str:
        return game.get_absolute_url()


@admin.register(Seat, site=desk)
class SeatAdmin(PlayAdmin):
    list_display = ["name", "game_id", "number", "place"]
    list_select_related = ["user"]
    exclude = ["counted"]  # a player's figures are theirs alone
    search_fields = ["game", "user__name_key"]
    ordering = ["-id"]


@admin.register(Move, site=desk)
class MoveAdmin(PlayAdmin):
    list_display = ["number", "game_id", "written", "actor", "at"]
    search_fields = ["game", "game__seats__user__name_key"]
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
