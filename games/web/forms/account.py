from allauth.account.adapter import get_adapter
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.players.holidays import ALLOWANCE
from zouave_site.accounts import names, zones
from zouave_site.accounts.forms import NameField
from zouave_site.accounts.models import ExtraTime, Portrait


class HolidayForm(forms.Form):
    days = forms.IntegerField(min_value=1, max_value=ALLOWANCE.days, label=_("Days away"))


class PortraitForm(forms.Form):
    portrait = forms.ChoiceField(label=_("Portrait"), choices=Portrait, widget=forms.RadioSelect)


class ExtraTimeForm(forms.Form):
    extra_time = forms.ChoiceField(
        label=_("Extra time"), choices=ExtraTime, widget=forms.RadioSelect
    )


class TimeZoneForm(forms.Form):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        required=False,
        choices=lambda: [
            ("", _("Follow my browser")),
            *((name, name.replace("_", " ")) for name in zones.names()),
        ],
    )


class NameForm(forms.Form):
    username = NameField(validators=[names.validate_name])


class DeleteForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request
        if getattr(request.user, "is_guest", False):
            del self.fields["password"]

    def clean_password(self) -> None:
        # Through allauth, so that guesses count against the sign-in's rate limit.
        if not get_adapter().reauthenticate(self.request.user, self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
