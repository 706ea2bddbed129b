from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import talk, words
from games.drawing.placements import draw_placements
from games.models import Dispute
from games.moderation import disputes
from games.state.table import Table
from games.web.forms.disputes import DisputeForm, StatementForm
from zouave_site.accounts.models import User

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

RULED = {
    Dispute.Ruling.UPHOLD: gettext_lazy("Ruling: uphold."),
    Dispute.Ruling.OVERTURN: gettext_lazy("Ruling: overturn."),
    Dispute.Ruling.VOID: gettext_lazy("Ruling: void."),
}
ENDED_WITHOUT_A_RULING = {
    Dispute.State.WITHDRAWN: gettext_lazy("This dispute is withdrawn."),
    Dispute.State.LAPSED: gettext_lazy("This dispute is lapsed."),
    Dispute.State.CLOSED: gettext_lazy("This dispute is closed by a void."),
}


@form_page
@players_only
def dispute(request: PlayerRequest, table: Table, number: int) -> HttpResponse:
    """One page for a call's dispute: raising it, adding statements, and the ruling."""
    require_begun(table)
    if number >= len(table.position.calls):
        raise Http404(_("There has been no such call."))
    call, user = table.position.calls[number], request.user
    case = table.game.disputes.filter(call=number).first()
    if case is None and table.seats[call.zouaved].user != user:
        raise PermissionDenied(_("Only the player whom a call caught can dispute it."))

    form: forms.Form
    if case:
        form = bound(request, StatementForm)
        done = submitted(form, lambda data: disputes.add_statement(case, user, data["statement"]))
    else:
        form = bound(request, DisputeForm)
        done = submitted(form, lambda d: disputes.dispute_call(table.game.pk, number, user, **d))
    if done:
        messages.success(request, _("Your statement is saved."))
        return redirect(request.path)
    obstacle = None if case else disputes.why_not_dispute(table, call, user)
    context = {
        "game": table.game,
        "call": call,
        "told": words.tell(call, table.names),
        "placements": draw_placements(call.judged, tuple(table.names)),
        "case": case,
        "statements": case and talk.readable(case.statements.all(), user),
        "form": form,
        "obstacle": obstacle,
        "outcome": case and _outcome(case),
        "shows_form": form.is_bound or (_may_add_statement(case, user) if case else not obstacle),
        "may_withdraw": case and case.is_open and case.raised_by_id == user.pk,
        "has_moderator": disputes.has_free_moderator(case or disputes.draft(table, call, user)),
    }
    return render(request, "disputes/dispute.html", context)


@changes_table
def withdraw(request: PlayerRequest, game_id: str, number: int) -> HttpResponse:
    case = get_object_or_404(Dispute, game=game_id, call=number)
    if "ask" in request.POST:
        cost = _("The call stands, and cannot be disputed again.")
        return confirm(request, _("Withdraw the dispute?"), cost, _("Withdraw it"), back=case.game)
    disputes.withdraw(case, request.user)
    messages.success(request, _("Your dispute is withdrawn."))
    return redirect("table", game_id)


def _outcome(case: Dispute) -> str | None:
    """How a dispute ended, or None while it is open."""
    if case.is_open:
        return None
    if case.ruling:
        return str(RULED[Dispute.Ruling(case.ruling)])
    return str(ENDED_WITHOUT_A_RULING[Dispute.State(case.state)])


def _may_add_statement(case: Dispute, user: User) -> bool:
    return case.is_open and not case.statements.filter(author=user).exists()
