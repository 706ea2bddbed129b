from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.db import IntegrityError
from django.http import Http404, HttpRequest
from django.shortcuts import render


class SignupView(allauth.SignupView):
    def form_valid(self, form: Any) -> Any:
        try:
            response = super().form_valid(form)
        except IntegrityError:  # somebody took the name while the password was being hashed
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)
        _say_if_no_link_went(self.request, form.cleaned_data["email"])
        return response


class EmailView(allauth.EmailView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().post(request, *args, **kwargs)
        if response.status_code == 302 and "action_remove" not in request.POST:
            _say_if_no_link_went(request, request.POST.get("email", ""))
        return response


class ConfirmEmailView(LoginRequiredMixin, allauth.ConfirmEmailView):
    """The link alone is not enough. At a mistyped address a stranger has it, and could confirm
    the address and then reset the password."""

    def get_object(self, queryset: Any = None) -> Any:
        confirmation = super().get_object(queryset)
        if confirmation.email_address.user != self.request.user:
            raise Http404
        return confirmation

    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().post(*args, **kwargs)
        except Http404:  # the page says why
            return self.get(*args, **kwargs)


class ChoosePasswordView(allauth.PasswordResetFromKeyView):
    def form_valid(self, form: Any) -> Any:
        # allauth lifts the wrong-password lock of a player's addresses, but not of their name.
        key = f"login:{self.reset_user.name_key.lower()}"
        ratelimit.clear(self.request, action="login_failed", key=key)
        return super().form_valid(form)


def reset_password(request: HttpRequest) -> Any:
    if settings.SENDS_MAIL:
        return allauth.password_reset(request)
    return render(request, "account/ask_the_host.html")


def request_code(request: HttpRequest) -> Any:
    if settings.SENDS_MAIL:
        return allauth.request_login_code(request)
    return render(request, "account/ask_the_host.html")


def _say_if_no_link_went(request: HttpRequest, email: str) -> None:
    """allauth sends an address one link in three minutes, and is silent when it holds one back."""
    unconfirmed = EmailAddress.objects.filter(
        user=request.user.pk, email__iexact=email.strip(), verified=False
    )
    if settings.SENDS_MAIL and not hasattr(request, "link_sent") and unconfirmed.exists():
        messages.warning(
            request,
            "No link was sent, because one went to that address in the last three minutes. "
            "You can ask for another after that, under Account.",
        )
