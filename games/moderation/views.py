"""A player's pages for disputing a call, and for reporting words, a game, a player or a circle."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from games import words
from games.circles.views import find_circle, members_only
from games.models import Circle, Dispute, Game, Membership, Message, Statement
from games.models.moderation import MAX_STATEMENT_LENGTH
from games.pages import PlayerRequest, TextField, bound, confirm, form_page, submitted
from games.play.table import Table
from games.players.views import find_player
from games.table.guards import changes_table, players_only, require_begun
from games.table.placements import draw_placements
from games.talk.messages import Words, readable
from zouave_site.accounts.models import User

from . import disputes, reports

# How a dispute ended, by its ruling or else by its state.
OUTCOMES: dict[str, object] = {
    Dispute.Ruling.UPHOLD: gettext_lazy("Ruling: uphold."),
    Dispute.Ruling.OVERTURN: gettext_lazy("Ruling: overturn."),
    Dispute.Ruling.VOID: gettext_lazy("Ruling: void."),
    Dispute.State.WITHDRAWN: gettext_lazy("This dispute is withdrawn."),
    Dispute.State.LAPSED: gettext_lazy("This dispute is lapsed."),
    Dispute.State.CLOSED: gettext_lazy("This dispute is closed by a void."),
}


class StatementForm(forms.Form):
    statement = TextField(
        label=pgettext_lazy("what a player tells the moderators", "Statement"),
        max_length=MAX_STATEMENT_LENGTH,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["statement"].help_text = ngettext(
            "What happened, in %(count)d character at most.",
            "What happened, in %(count)d characters at most.",
            MAX_STATEMENT_LENGTH,
        ) % {"count": MAX_STATEMENT_LENGTH}


class DisputeForm(StatementForm):
    ground = forms.ChoiceField(
        label=pgettext_lazy("why a call is disputed", "Ground"),
        choices=Dispute.Ground.choices,
        widget=forms.RadioSelect,
    )
    field_order = ["ground", "statement"]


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
        "statements": case and readable(case.statements.all(), user),
        "form": form,
        "obstacle": obstacle,
        "outcome": case and OUTCOMES.get(case.ruling or case.state),
        "shows_form": form.is_bound or (_may_add_statement(case, user) if case else not obstacle),
        "may_withdraw": case and case.is_open and case.raised_by_id == user.pk,
        "has_moderator": disputes.has_free_moderator(case or disputes.draft(table, call, user)),
    }
    return render(request, "moderation/dispute.html", context)


@changes_table
def withdraw(request: PlayerRequest, game_id: str, number: int) -> HttpResponse:
    case = get_object_or_404(Dispute, game=game_id, call=number)
    if "ask" in request.POST:
        cost = _("The call stands, and cannot be disputed again.")
        return confirm(request, _("Withdraw the dispute?"), cost, _("Withdraw it"), back=case.game)
    disputes.withdraw(case, request.user)
    messages.success(request, _("Your dispute is withdrawn."))
    return redirect("table", game_id)


def _may_add_statement(case: Dispute, user: User) -> bool:
    return case.is_open and not case.statements.filter(author=user).exists()


@form_page
@players_only
def report_game(request: PlayerRequest, table: Table) -> HttpResponse:
    require_begun(table)
    return _report(request, table.game, back=table.game)


@form_page
@players_only
def report_table_message(request: PlayerRequest, table: Table, message_id: int) -> HttpResponse:
    said = Message.objects.filter(game=table.game.first_deal_id, pk=message_id)
    return _report_words(request, said, back=table.game)


@form_page
@players_only
def report_statement(request: PlayerRequest, table: Table, statement_id: int) -> HttpResponse:
    public = Statement.objects.filter(dispute__game=table.game, dispute__kind=Dispute.Kind.CALL)
    return _report_words(request, public.filter(pk=statement_id), back=table.game)


@form_page
@members_only
def report_circle_message(
    request: PlayerRequest, membership: Membership, message_id: int
) -> HttpResponse:
    said = membership.circle.messages.filter(pk=message_id)
    return _report_words(request, said, back=membership.circle)


@form_page
@login_required
def report_circle(request: PlayerRequest, link: str) -> HttpResponse:
    found = find_circle(request, link)
    return _report(request, found, back=found)


@form_page
@login_required
def report_player(request: PlayerRequest, name: str) -> HttpResponse:
    found = find_player(name)
    return _report(request, found, back=found)


def _report_words(
    request: PlayerRequest, said: QuerySet[Words], *, back: Game | Circle
) -> HttpResponse:
    words = get_object_or_404(readable(said, request.user), hidden=False)
    return _report(request, words, back=back)


def _report(
    request: PlayerRequest, subject: reports.Subject, *, back: Game | Circle | User
) -> HttpResponse:
    def send_once(data: dict[str, str]) -> None:
        with suppress(reports.SentTwice):
            reports.file(subject, request.user, data["statement"])

    form, case = bound(request, StatementForm), reports.draft(subject, request.user)
    has_moderator = disputes.has_free_moderator(case)
    if submitted(form, send_once):
        if has_moderator:
            messages.success(request, _("Your report is with the moderators."))
        else:
            messages.warning(
                request,
                _(
                    "Your report is saved, but no moderator is free to take it. "
                    "Ask the host to appoint one, or it lapses after 14 days."
                ),
            )
        return redirect(back)
    context = {"case": case, "form": form, "back": back, "has_moderator": has_moderator}
    return render(request, "moderation/report.html", context)
