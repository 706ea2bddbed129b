"""Where allauth's flows meet the games."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Status
from games.moderation import sanctions
from games.notices import letters
from zouave_site.accounts.adapter import Adapter
from zouave_site.accounts.models import User

from . import invitations

CONFIRMATION_SENT = "account/messages/email_confirmation_sent.txt"
CONFIRMATIONS = ("account/email/email_confirmation", "account/email/email_confirmation_signup")


class SiteAdapter(Adapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        game = invitations.held_by(request)
        return settings.SIGNUP == "open" or (game is not None and game.status == Status.WAITING)

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> Any:
        """An invited friend who signs up is seated, as is a player who signs in to take a seat."""
        game = invitations.held_by(request)
        if game and (options["signup"] or invitations.asked_for_seat(request)):
            options["redirect_url"] = (
                game.get_absolute_url()  # to be asked first
                if invitations.would_lose_extra_time(user, game)
                else invitations.accept(request, user, game)
            )
        response = super().post_login(request, user, **options)
        response.delete_cookie(invitations.COOKIE, samesite="Lax")
        return response

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        reason = sanctions.reason_for_suspending(user)
        return render(request, "account/account_inactive.html", {"reason": reason})

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if settings.SENDS_MAIL:
            message = self.render_mail(
                template_prefix, email, context | {"site_url": settings.SITE_URL}
            )
            letters.post(context["user"], message, confirms=template_prefix in CONFIRMATIONS)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template == CONFIRMATION_SENT and not settings.SENDS_MAIL:
            kwargs["message"] = "This site sends no mail, so the address cannot be confirmed yet."
        super().add_message(request, level, message_template, *args, **kwargs)
