"""Where a player chooses how to be told, and what a browser needs for push."""

from contextlib import suppress
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.dateformat import time_format
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.models import Frequency, Medium
from games.pages import PlayerRequest, bound, form_page
from zouave_site.accounts.zones import MORNING

from . import mail, push, push_service, reach

AUTH_BYTES = 16
POINT_BYTES = 65
BAD_KEYS = gettext_lazy("Your browser's push keys cannot be read. Try again.")


class FrequencyForm(forms.Form):
    """How often to be told, with a field named for each medium."""

    mail = forms.ChoiceField(
        label=gettext_lazy("By email"), choices=Frequency, widget=forms.RadioSelect
    )
    push = forms.ChoiceField(
        label=gettext_lazy("By push"), choices=Frequency, widget=forms.RadioSelect
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Translators: A time of day in Django's format, as in "07:00".
        morning = time_format(MORNING, str(gettext_lazy("H:i")))
        self.fields["push"].help_text = gettext_lazy(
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
                gettext_lazy(
                    "This site does not know your browser's push service. Try another browser."
                )
            )
        return endpoint

    def clean_p256dh(self) -> str:
        with suppress(ValueError):
            point = urlsafe_base64_decode(self.cleaned_data["p256dh"])
            EllipticCurvePublicKey.from_encoded_point(SECP256R1(), point)
            if len(point) == POINT_BYTES:
                return urlsafe_base64_encode(point)
        raise forms.ValidationError(BAD_KEYS)

    def clean_auth(self) -> str:
        with suppress(ValueError):
            if len(secret := urlsafe_base64_decode(self.cleaned_data["auth"])) == AUTH_BYTES:
                return urlsafe_base64_encode(secret)
        raise forms.ValidationError(BAD_KEYS)


@form_page
@login_required
def choices(request: PlayerRequest) -> HttpResponse:
    user = request.user
    form = bound(request, FrequencyForm, initial=reach.frequencies(user))
    if form.is_valid():
        for medium, frequency in form.cleaned_data.items():
            reach.choose(user, medium, frequency)
        messages.success(request, _("Your choice is saved."))
        return redirect("notices")
    devices = reach.devices([user.pk])
    here = any(device.session_id == request.session.session_key for device in devices)
    context = {
        "form": form,
        "address": reach.addresses([user.pk]).get(user.pk),
        "push_is_on": here,
        "other_devices": len(devices) - here,
    }
    return render(request, "notices/choices.html", context)


@require_POST
@login_required
def push_on(request: PlayerRequest) -> HttpResponse:
    form = DeviceForm(request.POST)
    if not form.is_valid():
        return _bad_subscription(form)
    assert request.session.session_key
    push.subscribe(request.user, request.session.session_key, **form.cleaned_data)
    return HttpResponse(status=204)


@csrf_exempt  # a service worker has no token; the old endpoint is a secret, and is its proof
@require_POST
@login_required
def push_changed(request: PlayerRequest) -> HttpResponse:
    """Take a browser's new subscription or, if it sends none, forget its old one."""
    here = {"session": request.session.session_key, "endpoint": request.POST.get("old", "")}
    device, form = get_object_or_404(request.user.devices, **here), DeviceForm(request.POST)
    if "endpoint" not in request.POST:
        device.delete()
    elif form.is_valid():
        push.resubscribe(device, **form.cleaned_data)
    else:
        return _bad_subscription(form)
    return HttpResponse(status=204)


def _bad_subscription(form: DeviceForm) -> HttpResponse:
    name, errors = next(iter(form.errors.items()))
    missing = _("The subscription has no %(field)s.") % {"field": name}
    why = str(errors[0]) if form.data.get(name) else missing
    return HttpResponseBadRequest(why, content_type="text/plain; charset=utf-8")


@require_POST
@login_required
def push_off(request: PlayerRequest) -> HttpResponse:
    request.user.devices.filter(session=request.session.session_key).delete()
    messages.success(request, _("Push is off on this device."))
    return redirect("notices")


@csrf_exempt  # a mail program posts here with no cookie (RFC 8058), and the token is its proof
@form_page
@never_cache
def unsubscribe(request: HttpRequest) -> HttpResponse:
    """Stop a player's mail. A GET only asks, because mail scanners follow links."""
    player = mail.unsubscriber(request.GET.get("token", ""))
    if player and request.method == "POST":
        reach.choose(player, Medium.MAIL, Frequency.NEVER)
    context = {
        "player": player,
        "stopped": player and reach.frequencies(player)[Medium.MAIL] == Frequency.NEVER,
    }
    return render(request, "notices/unsubscribe.html", context, status=200 if player else 404)


@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    app = {
        "name": "Zouave",
        "start_url": reverse("home"),
        "display": "standalone",
        "theme_color": "#16264a",
        "background_color": "#f5edda",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """The script for pushes. It is no static file, since a browser keeps to its first address."""
    script = render_to_string("notices/service-worker.js")
    return HttpResponse(script, content_type="text/javascript")
