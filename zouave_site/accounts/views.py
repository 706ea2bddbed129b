"""The account pages where allauth's own fall short, and choosing a language."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import (
    get_login_redirect_url,
    passthrough_next_redirect_url,
    perform_login,
)
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.mixins import LoginRequiredMixin
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views import csrf, i18n
from django.views.decorators.http import require_http_methods

from zouave_site.web.middleware import View

from . import languages, names
from .forms import LanguageForm
from .models import User

NEW_FOR = timedelta(hours=1)


class SignupView(allauth.SignupView):
    @cached_property
    def newcomer(self) -> User | None:
        """Somebody who never saw that their sign-up worked, and gives its name and password again.
        Older accounts are tried only by a form that says it signs in too. Otherwise all who wanted
        a name would count as guessing at it."""
        name, password = (self.request.POST.get(field, "") for field in ("username", "password1"))
        user = None
        if password and "\0" not in name and self._may_be_theirs(name):
            with suppress(ValidationError):  # too many wrong passwords
                user = get_adapter().authenticate(self.request, username=name, password=password)
        return user

    def _may_be_theirs(self, name: str) -> bool:
        if "or_sign_in" in self.request.POST:
            return User.objects.name_is_taken(names.tidy(name))
        new = User.objects.filter(date_joined__gt=timezone.now() - NEW_FOR).exclude(last_login=None)
        return new.filter(username=names.tidy(name)).exists()

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        refusal = request.method == "POST" and get_adapter().count_signup(request)
        return refusal or super().dispatch(request, *args, **kwargs)

    def is_open(self) -> bool:
        return bool(self.newcomer or super().is_open())  # they may have taken the last seat

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if self.newcomer:
            if request.POST.get("email", "").strip().lower() not in ("", self.newcomer.email):
                messages.warning(
                    request,
                    _(
                        "You had signed up already, so that email address was not saved. "
                        "You can give it under Account."
                    ),
                )
            return perform_login(request, self.newcomer, email_verification="none", signup=True)
        return super().post(request, *args, **kwargs)

    def form_invalid(self, form: Any) -> Any:
        if "or_sign_in" in self.request.POST and form.has_error("username", "username_taken"):
            form.errors.clear()  # the rest are about a new password
            why = _(
                "Someone has that name. If it is yours, that is not your password: try again. "
                "If not, choose another."
            )
            form.add_error("username", why)
        return super().form_invalid(form)

    def form_valid(self, form: Any) -> Any:
        try:
            response = super().form_valid(form)
        except IntegrityError:  # somebody took the name while the password was being hashed
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)
        _say_if_no_link_went(self.request, form.cleaned_data.get("email", ""))
        return response


class EmailView(allauth.EmailView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        with _telling_a_lost_address(request):
            response = super().post(request, *args, **kwargs)
        if response.status_code == 302 and "action_remove" not in request.POST:
            _say_if_no_link_went(request, request.POST.get("email", ""))
        return response


class ConfirmEmailView(LoginRequiredMixin, allauth.ConfirmEmailView):
    """Confirms an address, for its signed-in owner only. At a mistyped address a stranger has the
    link, and could otherwise confirm it and then reset the password."""

    def handle_no_permission(self) -> Any:
        messages.info(
            self.request,
            _(
                "Sign in to confirm your address. The link alone is not enough, "
                "in case it reached the wrong person."
            ),
        )
        return super().handle_no_permission()

    def get_object(self, queryset: Any = None) -> Any:
        confirmation = super().get_object(queryset)
        if confirmation.email_address.user != self.request.user:
            raise Http404
        return confirmation

    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            with _telling_a_lost_address(self.request):
                return super().post(*args, **kwargs)
        except Http404:  # the page says why
            return self.get(*args, **kwargs)


def reset_password(request: HttpRequest) -> Any:
    if settings.SENDS_MAIL:
        return allauth.password_reset(request)
    return render(request, "account/ask_the_host.html")


def request_code(request: HttpRequest) -> Any:
    if settings.SENDS_MAIL:
        return allauth.request_login_code(request)
    return render(request, "account/ask_the_host.html")


def confirm_code(request: HttpRequest, view: View, ask_again: str) -> HttpResponse:
    """allauth's view, but it says when a code has expired, and keeps `next`."""
    response, start = view(request), reverse(ask_again)
    went_to = urlsplit(response.get("Location", "")).path
    is_void = went_to == reverse("account_login") and not request.user.is_authenticated
    if is_void and request.method == "POST" and not messages.get_messages(request):
        messages.error(request, _("That code no longer works. Sign in afresh."))
    if went_to != start:
        return response
    if not messages.get_messages(request):  # or it has said that the tries ran out
        messages.error(request, _("That code has expired. Ask for a new one."))
    return redirect(passthrough_next_redirect_url(request, start, "next"))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Django's page, but a sign-in form that is sent again leads on. It fails the check only
    because signing in changed the token."""
    entrances = (reverse("account_signup"), reverse("account_login"))
    if request.path in entrances and request.user.is_authenticated:
        return redirect(get_login_redirect_url(request))
    return csrf.csrf_failure(request, reason)


@contextmanager
def _telling_a_lost_address(request: HttpRequest) -> Iterator[None]:
    """Mail each confirmed address that the block takes off the account. allauth's own notices
    miss one that is removed, and go to unconfirmed ones too."""
    confirmed = EmailAddress.objects.filter(user=request.user.pk, verified=True)
    before = list(confirmed)
    yield
    for address in set(before) - set(confirmed.all()):
        get_adapter().send_mail("account/email/farewell", address.email, {"user": request.user})


def _say_if_no_link_went(request: HttpRequest, email: str) -> None:
    # allauth sends an address one link in three minutes, and is silent when it holds one back.
    unconfirmed = EmailAddress.objects.filter(
        user=request.user.pk, email__iexact=email.strip(), verified=False
    )
    if settings.SENDS_MAIL and not hasattr(request, "link_sent") and unconfirmed.exists():
        messages.warning(
            request,
            _(
                "No link was sent, because one went to that address in the last three minutes. "
                "You can ask for another after that, under Account."
            ),
        )


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's own view, but a player's choice is kept with their account and not in a cookie."""
    response, chosen = i18n.set_language(request), request.POST.get("language", "")
    if isinstance(request.user, User):
        response.cookies.pop(settings.LANGUAGE_COOKIE_NAME, None)
        if chosen in dict(settings.LANGUAGES):
            languages.choose(request.user, chosen)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def language(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    initial = {"language": user.language if user.chose_language else ""}
    form = LanguageForm(request.POST or None, initial=initial)
    if not form.is_valid():
        return render(request, "account/language.html", {"form": form})
    languages.choose(user, form.cleaned_data["language"])
    return redirect("account")
