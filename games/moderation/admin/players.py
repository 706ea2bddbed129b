"""Finding a player, and what a moderator can do about one. Only superusers see addresses."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.models import Dispute, moderators
from games.moderation import audit
from games.pages import explaining_refusals, submitted
from zouave_site.accounts import names, reset_links
from zouave_site.accounts.models import User

from . import drafts
from .base import ReadOnlyAdmin, moderator_of
from .forms import NO_SANCTION, ReasonForm, SanctionForm, give_sanction
from .site import desk

CASES_SHOWN = 50
LINK_FOR = "reset link for"  # In the session, until the next page has shown the link.


class StandingFilter(admin.SimpleListFilter):
    title = parameter_name = "standing"
    KINDS = {
        "suspended": Q(is_active=False, deleted=False),
        "moderators": Q(is_staff=True),
        "deleted": Q(deleted=True),
        "guests": Q(is_guest=True),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(kind, kind.capitalize()) for kind in self.KINDS]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        return queryset.filter(self.KINDS.get(self.value() or "", Q(is_guest=False)))


@admin.register(User, site=desk)
class PlayerAdmin(ReadOnlyAdmin):
    list_filter = [StandingFilter]
    search_fields = ["name_key"]
    search_help_text = "A part of a name that a player has, or had."
    ordering = ["-date_joined"]
    actions = ["suspend", "lift"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return moderators.is_moderator(request.user)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return moderators.is_moderator(request.user)

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # Otherwise a moderator could filter by a hidden field, and guess it letter by letter.
        return lookup == StandingFilter.parameter_name

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        private = ["email"] if request.user.is_superuser else []
        return ["name", *private, "standing", "date_joined"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        if not (term := names.key(search_term)):
            return queryset, False
        found = Q(pk__in=User.objects.ever_called(term))
        if request.user.is_superuser:
            found |= Q(email__icontains=term)
        return queryset.filter(found), False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Players, the newest first"})

    @admin.display(ordering="username")
    def name(self, player: User) -> str:
        return str(player)

    def standing(self, player: User) -> str:
        if not player.is_active:
            return "deleted" if player.deleted else "suspended"
        if player.is_guest:
            return "guest"
        return "moderator" if player.is_staff else "player"

    @admin.action(description="Suspend these players", permissions=["view"])
    def suspend(self, request: HttpRequest, players: QuerySet[User]) -> HttpResponse | None:
        return self.sanction_all(request, players, "suspend", "Suspend these players?")

    @admin.action(description="Lift their suspensions", permissions=["view"])
    def lift(self, request: HttpRequest, players: QuerySet[User]) -> HttpResponse | None:
        return self.sanction_all(request, players, "lift", "Lift the suspensions of these players?")

    def sanction_all(
        self, request: HttpRequest, players: QuerySet[User], what: str, question: str
    ) -> HttpResponse | None:
        """Sanction several players. If one's is refused, the others still go ahead."""
        chosen = list(players[: self.list_per_page])
        form = ReasonForm(request.POST if "why" in request.POST else None)
        if not form.is_valid():
            context = {"players": chosen, "form": form, "checkbox": ACTION_CHECKBOX_NAME}
            return self.render_page(request, "admin/several.html", question, context)
        for player in chosen:
            with explaining_refusals(request):
                done = give_sanction(what, player, moderator_of(request), form.cleaned_data["why"])
                messages.success(request, done)
        return None

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        moderator, player = moderator_of(request), self.find(object_id)
        if request.method == "POST":
            if "reset-link" in request.POST:
                self.order_a_reset_link(request, player, moderator)
            else:
                self.sanction(request, player, moderator)
            return redirect(request.path)
        cases = Dispute.objects.for_moderator(moderator.pk).order_by("-opened_at")
        has_link = request.session.pop(LINK_FOR, None) == player.pk and moderator.is_superuser
        theirs = cases.filter(Q(raised_by=player) | Q(other_party=player))
        context = {
            "player": player,
            "names": list(dict.fromkeys(name.key for name in player.names.order_by("pk"))),
            "standing": self.standing(player),
            "sanction_form": SanctionForm(None, [player], drafts.read(request)),
            "reset_link": reset_links.make(player) if has_link else None,
            "cases": [(case, case.part_of(player)) for case in theirs[:CASES_SHOWN]],
            "sanctions": player.sanctions.select_related("moderator"),
        }
        return self.render_page(request, "admin/player.html", str(player), context)

    def sanction(self, request: HttpRequest, player: User, moderator: User) -> None:
        form = SanctionForm(request.POST, [player], {})
        drafts.keep(request, form)
        if not request.POST.get("sanction"):
            messages.warning(request, NO_SANCTION)
        elif submitted(form, lambda data: form.carry_out(moderator)):
            messages.success(request, form.outcome)
            drafts.forget(request)
        else:
            drafts.explain(request, form)

    def order_a_reset_link(self, request: HttpRequest, player: User, superuser: User) -> None:
        if not (superuser.is_superuser and player.is_active and not player.is_guest):
            raise PermissionDenied("Only a superuser can make one, for a player who can sign in.")
        audit.note(superuser, player, audit.RESET_LINK, "made at the desk")
        request.session[LINK_FOR] = player.pk
