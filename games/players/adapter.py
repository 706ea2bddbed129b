"""Where allauth's flows meet the games."""

from contextlib import nullcontext
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import SESSION_KEY
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games import limits, words
from games.lobby import invitations
from games.models import Letter, Medium
from games.moderation import sanctions
from games.notices import mail, outbox
from zouave_site.accounts import languages, sessions
from zouave_site.accounts.adapter import Adapter
from zouave_site.accounts.models import User

from . import guests, middleware

CONFIRMATION_SENT = "account/messages/email_confirmation_sent.txt"
LETTERS = {
    "account/email/password_reset_key": Letter.Kind.RESET,
    "account/email/login_code": Letter.Kind.CODE,
    "account/email/email_confirmation": Letter.Kind.CONFIRMATION,
    "account/email/email_confirmation_signup": Letter.Kind.CONFIRMATION,
    "account/email/farewell": Letter.Kind.FAREWELL,
}


class SiteAdapter(Adapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP == "open" or invitations.is_open(invitations.held_by(request))

    def count_signup(self, request: HttpRequest) -> HttpResponse | None:
        """Count a try at signing up, or return the refusal."""
        return limits.count_newcomer(request, limits.SIGN_UPS)

    def save_user(self, request: Any, user: User, form: Form, commit: bool = True) -> User:
        # A guest who signs up keeps their own row.
        super().save_user(request, user, form, commit=False)  # the hashing, before any lock
        middleware.begin_handover(request)
        if request.guest and (kept := guests.sign_up(request.guest.pk, user)):
            welcome = _("Welcome, %(name)s. All that you did as a guest is kept.")
            messages.success(request, welcome % {"name": kept})
            return kept
        user.save()
        return user

    def login(self, request: Any, user: User) -> None:
        # Every way of signing in comes here, and so does a sign-up.
        is_the_guest = user.is_guest or user == request.guest
        if request.guest:
            middleware.begin_handover(request)
            if request.guest != user:
                for day in guests.merge(request.guest.pk, user):
                    told = _("Your account had begun the deal of %(date)s, so that try stands.")
                    messages.warning(request, told % {"date": words.day_and_month(day)})
            # Or Django would empty the session, and with it allauth's record of this sign-in.
            request.session.pop(SESSION_KEY, None)
        with sessions.keeping_csrf_token(request) if is_the_guest else nullcontext():
            super().login(request, user)
        request.guest = user if user.is_guest else None

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> Any:
        # An invited friend who signs up is let in, as is a player who signs in to join.
        place = invitations.held_by(request)
        if place and (options["signup"] or invitations.asked_to_join(request)):
            options["redirect_url"] = invitations.accept(request, user, place)
        response = super().post_login(request, user, **options)
        response.delete_cookie(invitations.COOKIE, samesite="Lax")
        return response

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        reason = sanctions.reason_for(sanctions.SUSPEND, user)
        return render(request, "account/account_inactive.html", {"reason": reason})

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if settings.SENDS_MAIL:
            if "user" not in context:  # a sign-in code, which goes only to a confirmed address
                context["user"] = EmailAddress.objects.get(email__iexact=email, verified=True).user
            context["site_url"] = settings.SITE_URL
            user = context["user"]
            # One who has yet to be given a language is the one who is signing up.
            with languages.writing_to(user) if user.language else nullcontext():
                message = self.render_mail(template_prefix, email, context)
                mail.post_letter(user, message, LETTERS[template_prefix])

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template == CONFIRMATION_SENT and not settings.SENDS_MAIL:
            kwargs["message"] = _(
                "This site sends no mail, so the address cannot be confirmed yet."
            )
        elif message_template == CONFIRMATION_SENT and outbox.is_failing(Medium.MAIL):
            kwargs["message"] = _("The site cannot send mail just now. Your link will follow.")
        super().add_message(request, level, message_template, *args, **kwargs)
