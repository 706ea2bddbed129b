"""The home page."""

from contextlib import suppress

from allauth.account.utils import get_next_redirect_url
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.circles import overview
from games.daily import runs, summaries
from games.lobby import finding
from games.models import Game, Membership, Run
from games.notices import news
from games.pages import PlayerRequest, Request, form_page, number_in
from games.table import publishing
from games.words import Refused
from zouave_site.accounts.models import User

from . import lists

FINISHED_A_PAGE = 10


@form_page
@never_cache
def home(request: Request) -> HttpResponse:
    user = request.user
    if request.method == "POST":
        return _put_news_away(request)
    if not user.is_authenticated:
        return render(request, "home/visitor.html")
    in_full = "all" in request.GET
    games = lists.Underway(user, in_full=in_full)
    if games.is_searching and not request.htmx:
        with suppress(Refused):
            if finding.come_back(user):
                games = lists.Underway(user, in_full=in_full)
    pages = Paginator(lists.with_talk(lists.finished(user), user), FINISHED_A_PAGE)
    finished, kept = pages.get_page(request.GET.get("page")), lists.keeping_a_seat(user)
    memberships, run = overview.memberships(user), runs.current(user)
    invited_to = [membership for membership, _why in memberships if not membership.has_joined]
    step = _next_step(user, games, kept, invited_to, run)
    # An invitation that heads the page is not listed again.
    table = kept.pop(0) if step == "table" else None
    circle = invited_to[0] if step == "circle" else None
    context = {
        "title": _title(games),
        "games": games,
        "step": step,
        "inviting_table": table,
        "inviting_circle": circle and circle.circle,
        "kept": kept,
        "run": run,
        "progress": summaries.progress(run),
        "streak": user.runs.streak(run.date if run else user.today),
        "put_down": runs.put_down(user),
        "memberships": [each for each in memberships if each[0] != circle],
        "finished": finished,
        "unfold_finished": "page" in request.GET
        or any(getattr(seat, "has_unread", False) for seat in finished),
    }
    if not user.is_guest:
        context |= _lobby(user)
        if news.waiting(user).exists():  # to read even none is the page's dearest query
            context["news"] = news.read(user, last_unfolded=number_in(request.GET, "unfolded"))
    return render(request, "home/player.html", context)


def _next_step(
    user: User,
    games: lists.Underway,
    kept: list[Game],
    invited_to: list[Membership],
    run: Run | None,
) -> str:
    """The one thing that the page opens on. Each is a template in home/steps/."""
    if games.my_turn:
        return "turns"
    if kept:
        return "table"
    if invited_to:
        return "circle"
    if not (run and run.game.ended_at):
        return "today"
    return "new_table" if user.is_guest or games.running or games.waiting else "find"


def _title(games: lists.Underway) -> str:
    if games.my_turn:
        return _("(%(count)d) Your turn") % {"count": len(games.my_turn)}
    return _("Your games")


def _put_news_away(request: HttpRequest) -> HttpResponse:
    """Put away the items that the form names, so that news which arrived since then stays."""
    if request.user.is_authenticated:
        named = request.POST.get("seen", "").split()[: news.MAX_SHOWN]
        news.put_away(request.user, [int(pk[:18]) for pk in named if pk.isdecimal()])
        publishing.refresh_homes([request.user.pk])
    return HttpResponseRedirect(get_next_redirect_url(request) or reverse("home"))


@require_safe
@never_cache
@login_required
def lobby(request: PlayerRequest) -> HttpResponse:
    return render(request, "home/lobby_changed.html", _lobby(request.user))


def _lobby(user: User) -> dict[str, object]:
    search = finding.waiting_for(user)
    return {
        "search": search,
        "to_join": [game for game in lists.tables_to_join(user) if game != search],
        "to_watch": lists.games_to_watch(user),
    }
