"""The forms for signing up, signing in, passwords and the language."""

from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from . import names

PASSWORD_HELP = _("Eight characters or more.")


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"autocomplete": "username", "spellcheck": "false"})
        super().__init__(label=_("Name"), max_length=names.MAX_LENGTH, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")


class LanguageForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=lambda: [("", pgettext("a language", "Follow my browser")), *settings.LANGUAGES],
    )


class LoginForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = NameField()


class RequestCodeForm(allauth.RequestLoginCodeForm):
    _user: Any  # to whom allauth's view sends the code

    def clean_email(self) -> str:
        # allauth would take an unconfirmed address too, which may be a stranger's.
        email: str = super().clean_email()
        if self._user and not self._user.emailaddress_set.filter(
            email__iexact=email, verified=True
        ):
            self._user = None
        return email


class ChangePasswordForm(allauth.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP


class ResetPasswordKeyForm(allauth.ResetPasswordKeyForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP


class SignupForm(allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = NameField(help_text=_("Other players see it."))
        self.fields["password1"].help_text = PASSWORD_HELP
        if settings.SENDS_MAIL:
            self.fields["email"].help_text = _("For your turns, and a lost password.")
        elif not self.data.get("email"):  # none is asked for, but one that is sent is kept
            del self.fields["email"]
        for name in ("or_sign_in", "warm_up", "extra_time"):
            if name in self.data:  # as an invitation's form asked, for the second try too
                self.fields[name] = forms.CharField(widget=forms.HiddenInput, required=False)
        self.order_fields(["username", "password1", "email"])
