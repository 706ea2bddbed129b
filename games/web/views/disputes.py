from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games import talk
from games.drawing.placements import draw_placements
from games.models import Dispute
from games.moderation import disputes
from games.state.table import Table
from games.web.forms.disputes import DisputeForm, StatementForm
from games.words import story

from .base import (
    PlayerRequest,
    bound,
    changes_table,
    confirm,
    form_page,
    players_only,
    require_begun,
    submitted,
)


@form_page
@players_only
def dispute(request: PlayerRequest, table: Table, number: int) -> HttpResponse:
    """One page for a call's dispute: raising it, adding statements, and the ruling."""
    require_begun(table)
    if number >= len(table.position.calls):
        raise Http404("There has been no such call.")
    call, user = table.position.calls[number], request.user
    case = table.game.disputes.filter(call=number).first()
    if case is None and table.seats[call.zouaved].user != user:
        raise PermissionDenied("Only the player who was Zouaved can dispute a call.")

    form: forms.Form
    if case:
        form = bound(request, StatementForm)
        done = submitted(form, lambda data: disputes.add_statement(case, user, data["statement"]))
    else:
        form = bound(request, DisputeForm)
        done = submitted(form, lambda d: disputes.dispute_call(table.game.pk, number, user, **d))
    if done:
        messages.success(request, "Your statement is saved.")
        return redirect(request.path)
    context = {
        "game": table.game,
        "call": call,
        "told": story.tell(call, table.names),
        "placements": draw_placements(call.judged, tuple(table.names)),
        "case": case,
        "statements": case and talk.readable(case.statements.all(), user),
        "form": form,
        "obstacle": None if case else disputes.why_not_dispute(table, call, user),
        "has_spoken": case and case.statements.filter(author=user).exists(),
        "has_moderator": disputes.has_free_moderator(case or disputes.draft(table, call, user)),
    }
    return render(request, "disputes/dispute.html", context)


@changes_table
def withdraw(request: PlayerRequest, game_id: str, number: int) -> HttpResponse:
    case = get_object_or_404(Dispute, game=game_id, call=number)
    if "ask" in request.POST:
        cost = "The call stands, and cannot be disputed again."
        return confirm(request, "Withdraw the dispute?", cost, "Withdraw it", back=case.game)
    disputes.withdraw(case, request.user)
    messages.success(request, "Your dispute is withdrawn.")
    return redirect("table", game_id)
