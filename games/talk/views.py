"""Talk, at a table or in a circle."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django.views.decorators.cache import never_cache
from django_htmx.http import reswap, retarget, trigger_client_event

from games.circles import members
from games.circles.views import members_only
from games.models import Membership, Seat
from games.models.talk import MAX_MESSAGE_LENGTH, Remark
from games.pages import (
    LineField,
    PlayerRequest,
    Request,
    View,
    bound,
    form_page,
    number_in,
    submitted,
)
from games.play.table import Table
from games.table.guards import players_only

from . import messages


class MessageForm(forms.Form):
    text = LineField(
        max_length=MAX_MESSAGE_LENGTH,
        error_messages={
            "required": _("Write a message first."),
            "max_length": ngettext_lazy(
                "A message can have %(limit_value)d character at most.",
                "A message can have %(limit_value)d characters at most.",
                "limit_value",
            ),
        },
    )
    remark = forms.TypedChoiceField(choices=Remark, coerce=Remark, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["text"].required = not self.data.get("remark")


def keeps_what_was_typed(view: View) -> View:
    """Keep a message in its box through a fresh sign-in, if the last has lapsed."""

    @form_page
    @never_cache
    @wraps(view)
    def guarded(request: Request, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated and "text" in request.POST:
            typed = urlencode({"text": request.POST["text"][:500]})
            return redirect_to_login(f"{request.path}?{typed}")
        return view(request, **kwargs)

    return guarded


@keeps_what_was_typed
def table_talk(request: Request, game_id: str) -> HttpResponse:
    """A table's talk. If the player has lost their seat, an open page is told to remove it."""
    seats = Seat.objects.filter(game=game_id, user=request.user.pk or 0)
    if request.htmx and request.user.is_authenticated and not seats.exists():
        return retarget(reswap(HttpResponse(), "outerHTML"), "#talk")
    return _table_talk(request, game_id=game_id)


@players_only
def _table_talk(request: PlayerRequest, table: Table) -> HttpResponse:
    game, seat = table.game, table.seat_of(request.user.pk)
    assert seat
    say = partial(messages.say, game.first_deal_id, request.user)
    return _talk(request, seat.at_first_deal(), game.get_absolute_url(), say)


@keeps_what_was_typed
@members_only
def circle_talk(request: PlayerRequest, membership: Membership) -> HttpResponse:
    say = partial(members.say, membership.circle, request.user)
    return _talk(request, membership, membership.circle.get_absolute_url(), say)


def _talk(
    request: PlayerRequest, reader: Seat | Membership, back: str, say: Callable[[str], None]
) -> HttpResponse:
    form = bound(request, MessageForm, initial={"text": request.GET.get("text")})
    said = submitted(form, lambda data: say(data["remark"] or data["text"]))
    if said and not request.htmx:
        return redirect(f"{back}#talk")
    before, new_after = (number_in(request.GET, name) for name in ("before", "new_after"))
    page = messages.read(reader, before=before, new_after=new_after)
    context = {"talk": page, "talk_url": request.path, "back": back, "form": form, "said": said}
    if isinstance(reader, Membership):
        context["circle"] = reader.circle
    if not request.htmx:
        return render(request, "talk/page.html", context)
    response = render(request, "talk/messages.html", context)
    if errors := [str(error) for errors in form.errors.values() for error in errors]:
        return trigger_client_event(response, "refused", {"why": errors[0]})
    if said and "text" in form.data:
        return trigger_client_event(response, "said", {"text": form.data["text"]})
    return response
