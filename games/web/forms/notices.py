from typing import Any

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django import forms
from django.conf import settings
from django.utils.dateformat import time_format
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _

from games.models import Frequency
from games.notices import push_service
from zouave_site.accounts.zones import MORNING

AUTH_BYTES = 16
POINT_BYTES = 65


class FrequencyForm(forms.Form):
    """Its fields are named for the media."""

    mail = forms.ChoiceField(label=_("By email"), choices=Frequency, widget=forms.RadioSelect)
    push = forms.ChoiceField(label=_("By push"), choices=Frequency, widget=forms.RadioSelect)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Translators: A time of day in Django's format, as in "07:00".
        morning = time_format(MORNING, str(_("H:i")))
        self.fields["push"].help_text = _(
            "A digest comes at %(time)s, your time, if there is news. "
            "With a day a turn, that can leave you little time."
        ) % {"time": morning}
        if not settings.SENDS_MAIL:
            del self.fields["mail"]


class DeviceForm(forms.Form):
    """A browser's push subscription."""

    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.CharField()
    auth = forms.CharField()

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not push_service.is_known(endpoint):
            raise forms.ValidationError(
                _("This site does not know your browser's push service. Try another browser.")
            )
        return endpoint

    def clean_p256dh(self) -> str:
        point = self._key("p256dh", POINT_BYTES)
        try:
            EllipticCurvePublicKey.from_encoded_point(SECP256R1(), point)
        except ValueError:
            raise self._bad_key() from None
        return urlsafe_base64_encode(point)

    def clean_auth(self) -> str:
        return urlsafe_base64_encode(self._key("auth", AUTH_BYTES))

    def _key(self, name: str, length: int) -> bytes:
        try:
            key = urlsafe_base64_decode(self.cleaned_data[name])
        except ValueError:
            raise self._bad_key() from None
        if len(key) != length:
            raise self._bad_key()
        return key

    def _bad_key(self) -> forms.ValidationError:
        return forms.ValidationError(_("Your browser's push keys cannot be read. Try again."))
