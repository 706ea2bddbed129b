from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from django.conf import settings
from django.db import IntegrityError
from django.http import HttpRequest
from django.shortcuts import render


class SignupView(allauth.SignupView):
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:  # somebody took the name while the password was being hashed
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)


def reset_password(request: HttpRequest) -> Any:
    if settings.SENDS_MAIL:
        return allauth.password_reset(request)
    return render(request, "account/ask_the_host.html")
