"""`/learn/warm-up/?for=<game>`. Without a game that the visitor may see, it is for today's deal."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.daily import deals, runs
from games.models import Game
from games.pages import Request, form_page
from games.play import looks, sight
from games.play.table import Table
from games.players import middleware, preferences
from games.words import Refused
from zouave_site.accounts.models import ExtraTime, User

from . import attempts, pages
from .choices import read_choice
from .lessons import Lesson
from .warm_up import WarmUp, cards_for
from .warm_up_drawing import Destination, warm_up_frame


@form_page
@never_cache
def page(request: Request) -> HttpResponse:
    table, sent = _table_it_is_for(request), pages.sent(request)
    if request.POST.get("do") in ("play", "extra-time"):
        return _go_on(request, table)
    if "untimed_from" in request.POST:
        return _stop_timing(request, table)
    to = _destination(request, table)
    cards = cards_for(to.deck_size)
    warm_up, refusal = WarmUp(_as_it_was_left(request, cards, table)), None
    if request.method == "POST" or "step" in sent:
        try:
            warm_up = WarmUp(
                attempts.resume(cards, sent.get("step", "")), slipped="slipped" in sent
            )
            if pressed := sent.get("do"):
                warm_up = warm_up.looked(pressed)
            elif "on" in sent:
                warm_up = warm_up.placed(read_choice(sent))
        except Refused as refused:
            refusal = refused
    address = _address(table)
    frame = warm_up_frame(warm_up, to, address)
    response = pages.pressed(request, "warm-up", frame, refusal, address=address)
    if table and request.method == "POST":
        pages.keeping(request, f"{table.game.pk}:{warm_up.cards.step}", response)
    return response


def _as_it_was_left(request: Request, cards: Lesson, table: Table | None) -> attempts.Attempt:
    """Whoever goes Back, and comes again on their way to the same game, keeps their place."""

    def resume(kept: str) -> attempts.Attempt:
        return attempts.resume(cards, kept.removeprefix(f"{table.game.pk}:") if table else "")

    return pages.kept(request, resume) or attempts.Attempt(cards)


def _address(table: Table | None, **query: str) -> str:
    return reverse("warm_up", query=({"for": table.game.pk} if table else {}) | query)


def _table_it_is_for(request: Request) -> Table | None:
    game = Game.objects.filter(pk=request.GET["for"]).first() if "for" in request.GET else None
    table = game and Table(game)
    return table if table and sight.may_see(table.game, table.user_ids, request.user) else None


def _destination(request: Request, table: Table | None) -> Destination:
    user = request.user if isinstance(request.user, User) else None
    extra = ExtraTime(user.extra_time) if user else ExtraTime.NONE
    if table is None:
        game, may_have_more = Game(**deals.SETUP), bool(user) or settings.SIGNUP == "open"
        label = _("Play today's deal") if may_have_more else _("Sign in to play")
    else:
        game, may_have_more = table.game, looks.allows_extra_time(table)
        label = _("Play the deal") if game.daily_id else _("To the table")
    factor = looks.TIME_FACTORS[extra] if may_have_more else 1
    can_choose = user is not None or table is None  # then going on makes them a guest
    may_choose = may_have_more and can_choose
    return Destination(game.deck_size, game.snap * (factor or 0), factor, may_choose, label)


def _stop_timing(request: Request, table: Table | None) -> HttpResponse:
    if table is None and (refusal := middleware.let_in(request)):
        return refusal
    if isinstance(request.user, User):
        preferences.change(request.user, extra_time=ExtraTime.UNTIMED)
        messages.info(request, _("You have no timing, until you change it under Account."))
    return redirect(_address(table, step=request.POST["untimed_from"]))


def _go_on(request: Request, table: Table | None) -> HttpResponse:
    if table is None and (refusal := middleware.let_in(request)):
        return refusal
    if not isinstance(user := request.user, User):
        assert table
        return redirect(table.game)
    wants_more = request.POST["do"] == "extra-time" and user.extra_time == ExtraTime.NONE
    more = {"extra_time": ExtraTime.TRIPLE} if wants_more else {}
    preferences.change(user, is_warmed_up=True, **more)
    if wants_more:
        messages.info(request, _("You have triple time, until you change it under Account."))
    return redirect(table.game if table else runs.begin_or_resume(user).game)
