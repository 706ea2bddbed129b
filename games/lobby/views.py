"""Opening a table, and what is done at one before its game."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games import limits
from games.models import Game, Seat, Status, Strength
from games.notices import news
from games.pages import (
    PlayerRequest,
    Request,
    confirm,
    explaining_refusals,
    form_page,
    number_in,
    way_in,
)
from games.play import looks
from games.play.table import Table
from games.players import middleware
from games.rooms import evenings
from games.table.guards import changes_table, shows_table
from games.words import Refused
from zouave_site.accounts.models import User

from . import finding, invitations, opening, rematches, seating
from .forms import NewTableForm


@form_page
@login_required
def new_table(request: PlayerRequest) -> HttpResponse:
    user = request.user
    if request.method == "POST":
        form = NewTableForm(request.POST.dict())
    elif request.htmx:  # the page asks what its choices would make
        return render(request, "lobby/forecast.html", {"form": NewTableForm(request.GET.dict())})
    else:
        asked = request.GET.dict()
        if user.is_guest and (asked.setdefault("kind", "bots") != "bots" or "listed" in asked):
            return middleware.ask_to_sign_up(request, urlencode({"next": request.get_full_path()}))
        form = NewTableForm(initial=asked)
    if form.is_valid():
        chosen, game = form.cleaned_data, form.new_game()
        game.host = user
        if not opening.may_open(game, form.bot_count):
            return middleware.ask_to_sign_up(request, urlencode({"next": request.path}))
        try:
            if game.is_a_search and not form.bot_count:
                return redirect(finding.find(user))
            strength = chosen["strength"] or Strength.CORPORAL
            key = repr(chosen) if chosen["token"] else ""
            return redirect(
                opening.open_once(game, key, bot_count=form.bot_count, strength=strength)
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "lobby/new_table.html", {"form": form})


@require_POST
def play_now(request: PlayerRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("home"))
    with explaining_refusals(request):
        return redirect(opening.play_now(request.user))
    return redirect("home")


@form_page
@never_cache
@login_required
def find(request: PlayerRequest) -> HttpResponse:
    user = request.user
    if request.method != "POST":  # as from a notice, or a sign-in
        return render(request, "lobby/find_page.html", {"search": finding.waiting_for(user)})
    with explaining_refusals(request):
        limits.ACTIONS.spend(user.pk)
        game = finding.find(user)
        news.put_away(user, [number_in(request.POST, "seen") or 0])
        return way_in(request, game) if game.started_at else redirect(game)
    return redirect("home")


@form_page
def join(request: Request, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game, pk=game_id)
    if request.method != "POST":
        return redirect(game)
    if not request.user.is_authenticated:
        if why := invitations.why_closed(game):
            messages.error(request, why)
            return redirect(game)
        # Signing up or signing in then seats them.
        return redirect(reverse("account_signup", query={"next": request.path}))
    return redirect(invitations.accept(request, request.user, game))


@changes_table
def get_up(request: PlayerRequest, game_id: str) -> HttpResponse:
    seating.get_up(game_id, request.user)
    return redirect("home")


@changes_table
def remove(request: PlayerRequest, game_id: str, seat_id: int) -> HttpResponse | None:
    """Remove a player or a bot. The page names a person as well as their seat, since they may get
    up meanwhile."""
    invitee = User.objects.filter(pk=number_in(request.GET, "player") or 0).first()
    seats = _others_seats(request, game_id)
    seat = (seats.filter(user=invitee) if invitee else seats.filter(pk=seat_id)).first()
    if "ask" in request.POST and seat:
        cost = _("They will be told, and cannot sit at this table again.")
        question = _("Remove %(name)s?") % {"name": seat}
        return confirm(request, question, cost, _("Remove them"), back=seat.game)
    confirmed = None if "ask" in request.POST else invitee
    if not seating.remove(game_id, request.user, seat_id, confirmed):
        messages.info(request, _("That player has left the table already."))
    elif confirmed:
        messages.info(request, _("That player is removed, and cannot sit at this table again."))
    return None


@changes_table
def start(request: PlayerRequest, game_id: str) -> None:
    seating.start(game_id, request.user, fill="fill" in request.POST)


@changes_table
def cancel(request: PlayerRequest, game_id: str) -> HttpResponse:
    if "ask" in request.POST and (seat := _others_seats(request, game_id).first()):
        cost = _("Everyone loses their seat, and its address stops working as an invitation.")
        return confirm(request, _("Cancel the table?"), cost, _("Cancel the table"), back=seat.game)
    seating.cancel(game_id, request.user)
    messages.info(request, _("Your table is called off."))
    return redirect(evenings.now_at(Game.objects.get(pk=game_id), request.user.pk) or "home")


@changes_table
def rematch(request: PlayerRequest, game_id: str) -> HttpResponse:
    return redirect(rematches.rematch(game_id, request.user, at_once="gather" not in request.GET))


def _others_seats(request: PlayerRequest, game_id: str) -> QuerySet[Seat]:
    seats = Seat.objects.filter(game=game_id, game__host=request.user, user__isnull=False)
    return seats.filter(game__status=Status.WAITING).exclude(user=request.user)


@require_safe
@never_cache
@shows_table
def about(request: Request, table: Table) -> HttpResponse:
    """The panels below the table, for a page on which the seating has changed."""
    return render(request, "lobby/about.html", about_panel(table, table.seat_of(request.user.pk)))


def about_panel(table: Table, seat: Seat | None) -> dict[str, object]:
    return {
        "game": table.game,
        "seats": table.seats,
        "seat": seat,
        "may_leave": table.may_leave(seat),
        "offers_extra_time": not table.game.ended_at and looks.allows_extra_time(table),
        "in_circle": seat and seat.user_id in table.allowed_watchers,
        "has_other_people": sum(s.is_bot for s in table.seats) < table.game.seat_count - 1,
    }
