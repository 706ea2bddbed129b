from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django_htmx.http import trigger_client_event

from games import talk
from games.state.table import Table
from games.web.forms.talk import MessageForm

from .base import PlayerRequest, Request, bound, form_page, players_only, submitted


@form_page
@never_cache
def table_talk(request: Request, game_id: str) -> HttpResponse:
    if not request.user.is_authenticated and "text" in request.POST:  # which must not be lost
        return redirect_to_login(
            f"{request.path}?{urlencode({'text': request.POST['text'][:500]})}"
        )
    return _table_talk(request, game_id)


@players_only
def _table_talk(request: PlayerRequest, table: Table) -> HttpResponse:
    game, user = table.game, request.user
    form = bound(request, MessageForm, initial={"text": request.GET.get("text")})
    said = submitted(form, lambda data: talk.say(game.pk, user, data["text"]))
    if said and not request.htmx:
        return redirect(f"{game.get_absolute_url()}#talk")
    before = request.GET.get("before", "")[:18]
    page = talk.read(game, user, before=int(before) if before.isdecimal() else None)
    context = {"game": game, "talk": page, "form": form}
    if not request.htmx:
        return render(request, "talk/page.html", context)
    response = render(request, "talk/messages.html", context)
    if errors := [str(error) for errors in form.errors.values() for error in errors]:
        return trigger_client_event(response, "refused", {"why": errors[0]})
    return trigger_client_event(response, "said", {"text": form.data["text"]}) if said else response
