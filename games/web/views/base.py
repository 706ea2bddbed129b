"""What the views share: finding a table, and answering a refusal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.middleware import HtmxDetails

from games.access import visibility
from games.models import Circle, Game
from games.state.table import Table
from games.words import Refused
from zouave_site.accounts.models import User

View = Callable[..., HttpResponse]
F = TypeVar("F", bound=BaseForm)

form_page = require_http_methods(["GET", "HEAD", "POST"])


class Request(HttpRequest):
    htmx: HtmxDetails


class PlayerRequest(Request):
    user: User


def shows_table(view: View) -> View:
    """Hand the view a `Table` in place of `game_id`, if the visitor may see it."""

    @wraps(view)
    def guarded(request: HttpRequest, game_id: str, **kwargs: Any) -> HttpResponse:
        table = Table(get_object_or_404(Game, pk=game_id))
        if not request.user.is_authenticated and not _may_see(request, table):
            return redirect_to_login(request.get_full_path())
        require_may_see(request, table)
        return view(request, table, **kwargs)

    return guarded


def require_may_see(request: HttpRequest, table: Table) -> None:
    if not _may_see(request, table):
        why = _("This game has begun, and only its players can see it.")
        if table.game.evening and not table.game.evening.is_over:
            why += " " + _("For the next one, ask them to tap “Let others join”.")
        raise PermissionDenied(why)


def _may_see(request: HttpRequest, table: Table) -> bool:
    return visibility.may_see(table.game, table.user_ids, request.user)


def players_only(view: View) -> View:
    """Like `shows_table`, for the players at the table alone."""

    @login_required
    @shows_table
    @wraps(view)
    def guarded(request: HttpRequest, table: Table, **kwargs: Any) -> HttpResponse:
        if not table.seat_of(request.user.pk):
            raise PermissionDenied(_("That is only for the players at this table."))
        return view(request, table, **kwargs)

    return guarded


def changes_table(view: Callable[..., HttpResponse | None]) -> View:
    """A POST by a signed-in player. It ends at the table, where a refusal is explained."""

    @require_POST
    @wraps(view)
    def guarded(request: HttpRequest, game_id: str, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(reverse("table", args=[game_id]))
        try:
            with explaining_refusals(request):
                if response := view(request, game_id, **kwargs):
                    return response
        except Game.DoesNotExist:
            raise Http404 from None
        return redirect("table", game_id)

    return guarded


@contextmanager
def explaining_refusals(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and is shown on the next page."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


def bound(request: HttpRequest, form_class: type[F], **options: Any) -> F:
    return form_class(request.POST if request.method == "POST" else None, **options)


def number_in(fields: QueryDict, name: str) -> int | None:
    digits = fields.get(name, "")[:18]  # any more would not fit the database's integers
    return int(digits) if digits.isdecimal() else None


def submitted(form: BaseForm, carry_out: Callable[[dict[str, Any]], object]) -> bool:
    """Carry out a valid form. A refusal becomes its error, so that nothing typed is lost."""
    if not form.is_valid():
        return False
    try:
        carry_out(form.cleaned_data)
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return False
    return True


def confirm(
    request: HttpRequest, question: str, cost: str, yes: str, *, back: Game | Circle | None = None
) -> HttpResponse:
    """Ask before something that cannot be undone. A form requests this with an `ask` field.
    Saying yes posts its other fields again, and saying no leads to `back`, or else home."""
    left_out = ("ask", "csrfmiddlewaretoken")
    fields = [(name, value) for name, value in request.POST.items() if name not in left_out]
    context = {"question": question, "cost": cost, "yes": yes, "fields": fields, "back": back}
    return render(request, "confirm.html", context)


def way_in(request: HttpRequest, game: Game) -> HttpResponse:
    """To a game that a form has begun. One with a `warm_up` field takes a first-timer there by
    way of the warm-up."""
    user = request.user
    if "warm_up" in request.POST and isinstance(user, User) and not user.is_warmed_up:
        return redirect(reverse("warm_up", query={"for": game.pk}))
    return redirect(game)


def require_begun(table: Table) -> None:
    if table.game.started_at is None:
        raise Http404(_("This game has not begun."))


def as_download(name: str) -> dict[str, str]:
    """The headers that have a browser save a reply as this file."""
    return {"Content-Disposition": f'attachment; filename="{name}"'}
