"""The moderators' queue, and the page on which a case is ruled."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.access import moderators
from games.drawing.review import Review
from games.models import Dispute
from games.moderation import advice, audit, evidence, locks, rulings
from games.state.table import Table
from games.web.views.base import confirm, submitted
from games.web.views.replay import position_asked
from zouave_site.accounts.models import User

from .base import ReadOnlyAdmin, moderator_of
from .forms import RulingForm, SanctionForm
from .site import desk

EARLIER_CASES = 5
MESSAGES_AROUND = 8
FINAL: dict[str, tuple[str, str]] = {
    Dispute.Ruling.VOID: ("Void the game?", "Void it"),
    Dispute.Ruling.CLOSE: ("Close the circle?", "Close it"),
}


class StateFilter(admin.SimpleListFilter):
    """Shows the open cases, unless it is asked for others or they are being searched."""

    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [*Dispute.State.choices, ("all", "All")]

    def value(self) -> str:
        return super().value() or ("all" if self.request.GET.get("q") else Dispute.State.OPEN)

    def choices(self, changelist: Any) -> Iterator[Any]:
        _own_all, *choices = super().choices(changelist)
        return iter(choices)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Dispute]) -> QuerySet[Dispute]:
        return queryset if self.value() == "all" else queryset.filter(state=self.value())


@admin.register(Dispute, site=desk)
class CaseAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "raised_by", "other_party", "ground", "opened_at", "ruling"]
    list_filter = [StateFilter, "kind", "ground", "ruling"]
    list_select_related = ["raised_by", "other_party"]
    list_per_page = 50
    search_fields = [
        "circle__name",
        "=game__id",
        "statements__text",
    ]
    search_help_text = (
        "A name, a game's id, or words from a statement. Closed cases are searched too."
    )
    ordering = ["opened_at", "id"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return moderators.is_moderator(request.user)

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return lookup.partition("__")[0] in ("state", "kind", "ground", "ruling")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Dispute], search_term: str
    ) -> tuple[QuerySet[Dispute], bool]:
        found, _ = super().get_search_results(request, queryset, search_term)
        if not search_term:
            return found, False
        named = User.objects.ever_called(search_term)
        matches = Q(pk__in=found) | Q(raised_by__in=named) | Q(other_party__in=named)
        return queryset.filter(matches), False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Dispute]:
        return Dispute.objects.for_moderator(request.user.pk or 0)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Cases, the oldest first"})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        moderator = moderator_of(request)
        case: Dispute = self.find(object_id)
        if not self.get_queryset(request).filter(pk=case.pk).exists():
            raise PermissionDenied(rulings.OWN_CASE)
        if "skip" in request.POST:
            return self.next_case(request, case)

        table = Table(case.game) if case.game else None
        found = evidence.gather(table, case.call) if table and case.call is not None else None
        options = advice.options(table, case, found)
        posted = request.POST
        acting = request.method == "POST" and "declined" not in posted
        ruling = acting and "ruling" in posted and "sanction-only" not in posted
        sanctioning = acting and (bool(posted.get("sanction")) or not ruling)
        form = RulingForm(posted if ruling else None, options, typed=posted)
        sanction_form = SanctionForm(posted if sanctioning else None, parties(case, table))
        if "ask" in posted and form.is_valid() and posted["ruling"] in FINAL:
            question, yes = FINAL[posted["ruling"]]
            cost = next(o.effect for o in options if o.ruling == posted["ruling"])
            return confirm(request, question, f"{cost} It cannot be undone.", yes)
        if acting and carry_out(case, moderator, form, sanction_form):
            if sanctioning:
                messages.success(request, "The sanction is in force, and in the audit trail.")
            if ruling:
                messages.success(request, f"{case}. Ruled: {case.get_ruling_display().lower()}.")
                return self.next_case(request, case)
            case.refresh_from_db()
            table = Table(case.game) if case.game else None
            sanction_form = SanctionForm(None, parties(case, table))
        case.refresh_from_db()

        context: dict[str, object] = {
            "case": case,
            "game": case.game,
            "evidence": found,
            "options": options,
            "form": form,
            "sanction_form": sanction_form,
            "talk": talk_around(case),
            "records": [record_of(player, case, moderator) for player in parties(case, table)],
        }
        if table and table.game.started_at:
            review = Review(table)
            at = position_asked(request, review, found.placement.number if found else 0)
            context |= review.context(at)
        return self.render_page(request, "admin/case.html", str(case), context)

    def next_case(self, request: HttpRequest, case: Dispute) -> HttpResponse:
        queue = Dispute.objects.open().for_moderator(request.user.pk or 0).exclude(pk=case.pk)
        queue = queue.order_by(*self.ordering)
        following = queue.filter(opened_at__gte=case.opened_at).first() or queue.first()
        if following:
            return redirect("admin:games_dispute_change", following.pk)
        return redirect("admin:games_dispute_changelist")


@transaction.atomic
def carry_out(case: Dispute, moderator: User, ruling: RulingForm, sanction: SanctionForm) -> bool:
    """Carry out all that was filled in, or none of it."""
    affected = [sanction.player] if sanction.is_valid() else []
    affected += [case.other_party] if case.kind == Dispute.Kind.PLAYER and case.other_party else []
    locks.lock_players(affected, case)
    steps = {
        ruling: lambda data: rulings.rule(case, moderator, **data),
        sanction: lambda data: sanction.carry_out(moderator),
    }
    done = all(submitted(form, step) for form, step in steps.items() if form.is_bound)
    transaction.set_rollback(not done)
    return done


def parties(case: Dispute, table: Table | None) -> list[User]:
    if table and case.kind == Dispute.Kind.COLLUSION:
        return [seat.user for seat in table.seats if seat.user]
    both = [player for player in (case.raised_by, case.other_party) if player]
    return both if case.kind == Dispute.Kind.CALL else both[::-1]  # the one in question first


def record_of(player: User, case: Dispute, moderator: User) -> dict[str, object]:
    """A player's other disputes, rulings against them, and sanctions."""
    others = Dispute.objects.for_moderator(moderator.pk).exclude(pk=case.pk)
    others = others.filter(Q(raised_by=player) | Q(other_party=player))
    # An open report is no finding as yet.
    known = others.filter(Q(kind=Dispute.Kind.CALL) | Q(state=Dispute.State.RULED))
    return {
        "player": player,
        "cases": known.order_by("-opened_at")[:EARLIER_CASES],
        "sanctions": audit.about(player)[:EARLIER_CASES],
    }


def talk_around(case: Dispute) -> list[Any]:
    """What was reported, among its neighbours, or the talk that led up to a report."""
    if case.kind == Dispute.Kind.STATEMENT:
        return list(case.statement.dispute.statements.all()) if case.statement else []
    place = case.game or case.circle
    if place is None or case.kind == Dispute.Kind.CALL:
        return []
    messages = place.messages.select_related("author")
    if case.message_id is None:
        until_then = messages.filter(at__lte=case.opened_at).order_by("-pk")
        return [] if case.is_about_words else list(until_then[: MESSAGES_AROUND * 2])[::-1]
    before = messages.filter(pk__lte=case.message_id).order_by("-pk")[:MESSAGES_AROUND]
    after = messages.filter(pk__gt=case.message_id).order_by("pk")[:MESSAGES_AROUND]
    return [*reversed(before), *after]
