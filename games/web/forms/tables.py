from django import forms
from django.utils.translation import gettext_lazy as _


class ActionForm(forms.Form):
    do = forms.CharField(required=False, empty_value="place")  # a pile's button sends only `on`
    on = forms.CharField(required=False)
    version = forms.IntegerField(min_value=0)


class ScreenCodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code"),
        max_length=20,  # six characters, and any spaces or dashes among them
        widget=forms.TextInput(
            {
                "autofocus": True,
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
            }
        ),
    )
