"""The moderators' queue, and the page on which a case is ruled."""

import re
from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path

from games.models import Dispute, moderators
from games.models.game import ID_PATTERN
from games.moderation import advice, evidence, rulings
from games.pages import submitted
from games.play.table import Table
from games.players import locks
from games.replay import steps
from games.replay.review import Review
from zouave_site.accounts.models import User

from . import drafts
from .base import ReadOnlyAdmin, moderator_of
from .case_page import CaseLabels, record_of
from .forms import NO_SANCTION, RulingForm, SanctionForm
from .site import desk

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
    empty_value_display = ""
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

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.change_view)
        deal = path("<object_id>/deals/<deal_id>/", view, name="games_dispute_deal")
        return [deal, *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Cases, the oldest first"})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        moderator = moderator_of(request)
        case: Dispute = self.find(object_id)
        if not self.get_queryset(request).filter(pk=case.pk).exists():
            raise PermissionDenied(rulings.OWN_CASE)
        table = Table(case.game) if case.game else None
        if request.method == "POST":
            return self.act(request, case, table, moderator)
        if "ask" in request.GET:
            return self.ask(request, case, table, moderator)
        return self.show(request, case, table, moderator, kwargs.get("deal_id"))

    def show(
        self,
        request: HttpRequest,
        case: Dispute,
        table: Table | None,
        moderator: User,
        deal_id: str | None,
    ) -> HttpResponse:
        """Draw a case, with the replay of its own deal unless another of its match is named."""
        found = evidence.Evidence(table, case.call) if table and case.call is not None else None
        options = advice.options(table, case, found, moderator)
        usual = next(
            ({"ruling": o.ruling, "reason": o.stock_reason} for o in options if o.usual), {}
        )
        draft, players = drafts.read(request), parties(case, table)
        reported = case.other_party if case.kind == Dispute.Kind.PLAYER else None
        context: dict[str, object] = {
            "case": case,
            "labels": CaseLabels(case),
            "game": case.game,
            "evidence": found,
            "options": options,
            "form": RulingForm(initial=usual | draft),
            "is_draft": bool(draft) and case.is_open,
            "sanction_form": SanctionForm(None, players, draft, reported),
            "talk": evidence.reported_talk(case, moderator),
            "records": [record_of(player, case, moderator) for player in players],
        }
        if table and table.game.started_at:
            deals = table.game.all_deals().order_by("deal_number")
            review = Review(Table(get_object_or_404(deals, pk=deal_id or table.game.pk)))
            at = found.placement.number if found and review.table.game == table.game else 0
            context |= steps.context(review, steps.position_asked(request, review, at))
            context["deals"] = deals
        return self.render_page(request, "admin/case.html", str(case), context)

    def ask(
        self, request: HttpRequest, case: Dispute, table: Table | None, moderator: User
    ) -> HttpResponse:
        """Ask before a ruling that cannot be undone. The page posts the draft again to confirm."""
        draft = drafts.read(request)
        ruling = draft.get("ruling", "")
        effect = advice.effects(table, case, moderator).get(ruling)
        if not effect or ruling not in FINAL:
            return redirect(request.path)
        question, yes = FINAL[ruling]
        offers = dict(SanctionForm(None, parties(case, table), draft).offered)
        context: dict[str, object] = {
            "case": case,
            "effect": effect,
            "sanction": offers.get(draft.get("sanction", "")),
            "fields": draft | {f"effect-{ruling}": effect},
            "yes": yes,
        }
        return self.render_page(request, "admin/ask.html", question, context)

    def act(
        self, request: HttpRequest, case: Dispute, table: Table | None, moderator: User
    ) -> HttpResponse:
        """Skip the case, turn to another deal, or carry out its ruling, a sanction, or both."""
        posted = request.POST
        if "skip" in posted:
            drafts.forget(request)
            return self.next_case(request, case)
        rules = "ruling" in posted and "sanction-only" not in posted
        ruling = RulingForm(posted if rules else None)
        sanction = SanctionForm(
            posted if posted.get("sanction") else None, parties(case, table), {}
        )
        drafts.keep(request, ruling, sanction)

        if re.fullmatch(ID_PATTERN, posted.get("deal", "")):
            return redirect("admin:games_dispute_deal", case.pk, posted["deal"])
        if not (ruling.is_bound or sanction.is_bound):
            messages.warning(request, NO_SANCTION)
        elif "ask" in posted and needs_asking(case, ruling, sanction):
            return redirect(f"{request.path}?ask")
        elif not carry_out(case, moderator, ruling, sanction):
            drafts.explain(request, ruling, sanction)
            if ruling.is_bound and sanction.is_bound:
                messages.error(request, "Neither the ruling nor the sanction was carried out.")
        elif ruling.is_bound:
            messages.success(request, f"{case}. Ruled: {case.get_ruling_display().lower()}.")
            if sanction.is_bound:
                messages.success(request, sanction.outcome)
            drafts.forget(request)
            return self.next_case(request, case)
        else:
            messages.success(request, sanction.outcome)
            drafts.keep(request, ruling)
        return redirect(request.get_full_path())

    def next_case(self, request: HttpRequest, case: Dispute) -> HttpResponse:
        queue = Dispute.objects.open().for_moderator(request.user.pk or 0).exclude(pk=case.pk)
        queue = queue.order_by(*self.ordering)
        following = queue.filter(opened_at__gte=case.opened_at).first() or queue.first()
        if following:
            return redirect("admin:games_dispute_change", following.pk)
        return redirect("admin:games_dispute_changelist")


def needs_asking(case: Dispute, ruling: RulingForm, sanction: SanctionForm) -> bool:
    """Whether to confirm first: only a final ruling, and only if nothing would refuse it."""
    if not (case.is_open and ruling.is_valid()) or sanction.errors:
        return False
    chosen = ruling.cleaned_data["ruling"]
    return chosen in FINAL and chosen in rulings.open_to(case)


@transaction.atomic
def carry_out(case: Dispute, moderator: User, ruling: RulingForm, sanction: SanctionForm) -> bool:
    """Carry out all that was filled in, or none of it."""
    affected = [sanction.player] if sanction.is_valid() else []
    affected += [case.other_party] if case.kind == Dispute.Kind.PLAYER and case.other_party else []
    locks.lock_players(affected, case)
    steps = {
        ruling: lambda data: ruling.carry_out(case, moderator),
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
