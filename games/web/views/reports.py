"""Reporting words, a game, a player or a circle to the moderators."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games import talk
from games.models import Circle, Dispute, Game, Membership, Message, Statement
from games.moderation import disputes, reports
from games.state.table import Table
from games.web.forms.disputes import StatementForm
from zouave_site.accounts.models import User

from .base import PlayerRequest, bound, form_page, players_only, require_begun, submitted
from .circles import find_circle, members_only
from .players import find_player


@form_page
@players_only
def collusion(request: PlayerRequest, table: Table) -> HttpResponse:
    require_begun(table)
    send = partial(reports.collusion, table.game.pk)
    return _report(request, send, table.game, back=table.game)


@form_page
@players_only
def table_message(request: PlayerRequest, table: Table, message_id: int) -> HttpResponse:
    said = Message.objects.filter(game=table.game.first_deal_id, pk=message_id)
    return _report_words(request, said, back=table.game)


@form_page
@players_only
def statement(request: PlayerRequest, table: Table, statement_id: int) -> HttpResponse:
    public = Statement.objects.filter(dispute__game=table.game, dispute__kind=Dispute.Kind.CALL)
    return _report_words(request, public.filter(pk=statement_id), back=table.game)


@form_page
@members_only
def circle_message(request: PlayerRequest, membership: Membership, message_id: int) -> HttpResponse:
    said = membership.circle.messages.filter(pk=message_id)
    return _report_words(request, said, back=membership.circle)


@form_page
@login_required
def circle(request: PlayerRequest, link: str) -> HttpResponse:
    found = find_circle(request, link)
    return _report(request, partial(reports.circle, found), found, back=found)


@form_page
@login_required
def player(request: PlayerRequest, name: str) -> HttpResponse:
    found = find_player(name)
    return _report(request, partial(reports.player, found), found, back=found)


def _report_words(
    request: PlayerRequest, said: QuerySet[talk.Words], *, back: Game | Circle
) -> HttpResponse:
    words = get_object_or_404(talk.readable(said, request.user), hidden=False)
    return _report(request, partial(reports.words, words), words, back=back)


def _report(
    request: PlayerRequest,
    send: Callable[[User, str], Dispute],
    subject: reports.Subject,
    *,
    back: Game | Circle | User,
) -> HttpResponse:
    def send_once(data: dict[str, str]) -> None:
        with suppress(reports.SentTwice):
            send(request.user, data["statement"])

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
    return render(request, "disputes/report.html", context)
