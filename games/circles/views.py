"""A circle's pages, and what its members and its organiser do there."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from games.lobby import invitations
from games.models import Block, Circle, Membership, Season
from games.notices import news
from games.pages import (
    PlayerRequest,
    Request,
    View,
    bound,
    confirm,
    explaining_refusals,
    form_page,
    number_in,
    submitted,
)
from games.play import writer
from games.play.table import Table
from games.table.guards import shows_table
from games.talk.messages import read
from games.words import Refused
from zouave_site.accounts import languages
from zouave_site.accounts.forms import SignupForm
from zouave_site.accounts.models import User

from . import members, notices, overview, points, rounds, together
from .forms import NewCircleForm, SetupForm


def find_circle(request: HttpRequest, link: str) -> Circle:
    if circle := members.find(link, request.user.pk):
        return circle
    raise Http404(_("No circle has this link. Its organiser may have replaced it."))


def members_only(view: View) -> View:
    """Hand the view the player's `Membership` in place of `link`."""

    @login_required
    @wraps(view)
    def guarded(request: PlayerRequest, link: str, **kwargs: Any) -> HttpResponse:
        if _is_outdated(request, members.find(link, request.user.pk)):
            return _reload_once_in_view()
        membership = find_circle(request, link).memberships.joined().filter(user=request.user)
        if not (found := membership.first()):
            raise PermissionDenied(_("That is only for the members of this circle."))
        return view(request, found, **kwargs)

    return guarded


def changes_circle(view: Callable[..., HttpResponse | None]) -> View:
    """A POST by a signed-in player. It ends at the circle, where a refusal is explained."""

    @require_POST
    @wraps(view)
    def guarded(request: HttpRequest, link: str, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(reverse("circle", args=[link]))
        circle = find_circle(request, link)
        with explaining_refusals(request):
            if response := view(request, circle, **kwargs):
                return response
        return redirect(circle)

    return guarded


@require_safe
@never_cache
@login_required
def own(request: PlayerRequest) -> HttpResponse:
    memberships = overview.memberships(request.user)
    match memberships:
        case [(only, _)] if only.has_joined:
            return redirect(only.circle)
    return render(request, "circles/own.html", {"memberships": memberships})


@form_page
@login_required
def new(request: PlayerRequest) -> HttpResponse:
    form = bound(request, NewCircleForm)
    if form.is_valid():
        try:
            return redirect(members.create(request.user, **form.cleaned_data))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "circles/new.html", {"form": form})


@form_page
@login_required
@shows_table
def of_table(request: PlayerRequest, table: Table) -> HttpResponse:
    """Go to a table's circle, or make one. `#table` links here, and not to the circle itself,
    whose link must stay secret from players who are not members."""
    game, user = table.game, request.user
    if game.circle:
        if not game.circle.memberships.joined().filter(user=user).exists():
            raise PermissionDenied(_("That is only for the members of this circle."))
        return redirect(game.circle)
    if not table.seat_of(user.pk):
        raise PermissionDenied(_("That is only for the players at this table."))
    if request.method == "POST":
        with explaining_refusals(request), writer.editing(game.first_deal_id) as locked:
            return redirect(members.create_at(locked, user))
    return redirect(game)


@require_safe
@never_cache
def page(request: Request, link: str) -> HttpResponse:
    user = request.user
    circle = members.find(link, user.pk)
    if _is_outdated(request, circle):
        return _reload_once_in_view()
    if circle is None:
        return _dead_link(request, link)
    if link != circle.link:
        return redirect(circle)
    membership = circle.memberships.filter(user=user.pk or 0).first()
    if membership and membership.has_joined:
        return _members_page(request, membership)
    if membership and membership.state == Membership.State.REMOVED and request.method == "GET":
        news.note_page_seen(membership.user, "circle invitation", circle=circle)
    languages.preview_for(request, circle.organiser)
    context = {
        "circle": circle,
        "membership": membership,
        "signup_form": SignupForm,
        "unfurl": _("%(name)s invites you to play Zouave") % {"name": circle.organiser},
    }
    response = render(request, "circles/invitation.html", context)
    invitations.hold(request, response, circle)
    return response


def _is_outdated(request: Request, circle: Circle | None) -> bool:
    """Whether a page is refreshing itself that was a member's, and no longer is."""
    if not (request.htmx and request.method == "GET"):
        return False
    return not (circle and circle.memberships.joined().filter(user=request.user.pk or 0).exists())


def _reload_once_in_view() -> HttpResponse:
    # Only then is its news seen.
    return trigger_client_event(HttpResponse(status=204), "outdated")


def _dead_link(request: HttpRequest, link: str) -> HttpResponse:
    """The page for a link that leads nowhere. It says the same of a link that never was, so that it
    gives no circle away."""
    context = {"address": reverse("circle", args=[link])}
    return render(request, "circles/dead_link.html", context, status=404)


def _members_page(request: Request, membership: Membership) -> HttpResponse:
    circle = membership.circle
    context = {
        "circle": circle,
        "membership": membership,
        "organising": circle.organiser_id == membership.user_id,
        "overview": overview.Overview(membership, whole_roll="roll" in request.GET),
        "renaming": overview.renaming(circle),
        "talk": None if request.htmx else read(membership),
        "talk_url": reverse("circle_talk", args=[circle.link]),
    }
    if request.method == "GET" and not request.htmx:
        news.note_page_seen(membership.user, "circle", circle=circle)
    return render(request, "circles/page.html", context)


@require_safe
@never_cache
def crowning(request: Request, token: str) -> HttpResponse:
    """A season's champions. A member can share it, so anyone else is shown only them, and nothing
    across a block or during a suspension."""
    user = request.user
    seasons = Season.objects.select_related("circle").exclude(circle__organiser=None)
    season = get_object_or_404(seasons, token=token)
    is_member = season.circle.memberships.joined().filter(user=user.pk or 0).exists()
    champions = season.champions.order_by("pk")
    if not is_member:
        champions = champions.filter(is_active=True).exclude(
            pk__in=Block.objects.avoided_by(user.pk or 0)
        )
    if not champions:
        raise Http404(_("This link leads to no champion."))
    if is_member and isinstance(user, User) and request.method == "GET":
        news.note_page_seen(user, "crowning", season=season)
    context = {
        "season": season,
        "circle": season.circle,
        "champions": champions,
        "news": notices.crowned(list(champions), season.circle),
        "is_member": is_member,
        "final": season.games.filter(round=None, deal_number=1).first(),
        "won_the_final": season.scores.filter(game__round=None, played=True, user__in=champions),
        "standings": points.standings(season) if is_member else [],
    }
    return render(request, "circles/crowning.html", context)


@form_page
def join(request: Request, link: str) -> HttpResponse:
    if not (circle := members.find(link, request.user.pk)):
        return _dead_link(request, link)
    if request.method != "POST":
        return redirect(circle)
    if not request.user.is_authenticated:  # they join as they sign up, or in
        return redirect(reverse("account_signup", query={"next": request.path}))
    return redirect(invitations.accept(request, request.user, circle))


@changes_circle
def play_together(request: PlayerRequest, circle: Circle) -> HttpResponse:
    return redirect(together.play(circle, request.user))


@changes_circle
def sit_out(request: PlayerRequest, circle: Circle) -> None:
    members.sit_out(circle, request.user)


@changes_circle
def deal(request: PlayerRequest, circle: Circle) -> None:
    if rounds.deal(circle, request.user, number_in(request.POST, "round")):
        told = _("Round %(number)d is dealt.")
    else:
        told = _("Round %(number)d had been dealt already, so no other was.")
    latest = circle.seasons.last()
    messages.success(request, told % {"number": latest.dealt if latest else 0})


@changes_circle
def leave(request: PlayerRequest, circle: Circle) -> HttpResponse:
    if "ask" in request.POST:
        cost = _("You can finish the games that you are in.")
        if circle.seasons.under_way().filter(scores__user=request.user).exists():
            place = _("You give up your place in the season.")
            cost = f"{cost} {place}"
        if circle.organiser == request.user:
            heir = _("The longest-standing member takes over. If there is none, the circle closes.")
            cost = f"{cost} {heir}"
        yes = pgettext("a circle", "Leave it")
        return confirm(request, _("Leave this circle?"), cost, yes, back=circle)
    members.leave(circle, request.user)
    return redirect("home")


@changes_circle
def remove(request: PlayerRequest, circle: Circle, user_id: int) -> HttpResponse | None:
    members.require_organiser(circle, request.user)
    member = get_object_or_404(circle.memberships, user=user_id).user
    if "ask" in request.POST:
        cost = _("They will be told, and cannot join again until you allow it.")
        question = _("Remove %(name)s?") % {"name": member}
        return confirm(request, question, cost, pgettext("one player", "Remove them"), back=circle)
    members.remove(circle, request.user, member)
    return None


@changes_circle
def allow_back(request: PlayerRequest, circle: Circle, user_id: int) -> None:
    members.allow_back(circle, request.user, user_id)
    messages.success(request, _("They can join again, with the circle's link."))


@changes_circle
def replace_link(request: PlayerRequest, circle: Circle) -> HttpResponse | None:
    members.require_organiser(circle, request.user)
    if "ask" in request.POST:
        cost = _("The old one will invite nobody, though it still leads members here.")
        yes = pgettext("a link", "Replace it")
        return confirm(request, _("Replace the link?"), cost, yes, back=circle)
    assert request.resolver_match
    if members.replace_link(circle, request.user, request.resolver_match.kwargs["link"]):
        messages.success(request, _("The circle has a new link."))
    else:
        messages.info(request, _("That link had been replaced already, so nothing has changed."))
    return None


@form_page
@members_only
def setup(request: PlayerRequest, membership: Membership) -> HttpResponse:
    circle = membership.circle
    if circle.organiser != request.user:
        raise PermissionDenied(_("Only the circle's organiser can change it."))
    form = bound(request, SetupForm, instance=circle)
    if submitted(form, lambda data: rounds.change_setup(circle, request.user, **data)):
        return redirect(circle)
    return render(request, "circles/setup.html", {"circle": circle, "form": form})
