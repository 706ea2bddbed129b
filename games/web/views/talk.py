from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django_htmx.http import trigger_client_event

from games import talk
from games.state.table import Table
from games.web.forms.talk import MessageForm

from .base import PlayerRequest, bound, form_page, players_only, submitted


@form_page
@never_cache
@players_only
def table_talk(request: PlayerRequest, table: Table) -> HttpResponse:
    game, user = table.game, request.user
    form = bound(request, MessageForm)
    said = submitted(form, lambda data: talk.say(game.pk, user, data["text"]))
    if said and not request.htmx:
        return redirect(f"{game.get_absolute_url()}#talk")
    context = {"game": game, "talk": talk.read(game, user), "form": form}
    if not request.htmx:
        return render(request, "talk/page.html", context)
    response = render(request, "talk/messages.html", context)
    if errors := [str(error) for errors in form.errors.values() for error in errors]:
        return trigger_client_event(response, "refused", {"why": errors[0]})
    return trigger_client_event(response, "said", {"text": form.data["text"]}) if said else response
