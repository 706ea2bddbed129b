"""A player's own pages: their preferences, their name, their data and its deletion."""

from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import get_next_redirect_url
from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import limits
from games.models import Game, Status
from games.moderation import sanctions
from games.pages import PlayerRequest, as_download, bound, form_page, submitted
from games.play.table import Table
from games.words import Refused
from zouave_site.accounts import languages, names, zones
from zouave_site.accounts.forms import NameField
from zouave_site.accounts.models import ExtraTime, Portrait, User

from . import holidays, personal_data, preferences, renaming
from .holidays import ALLOWANCE

CASES_A_PAGE = 10


class HolidayForm(forms.Form):
    days = forms.IntegerField(
        min_value=1, max_value=ALLOWANCE.days, label=gettext_lazy("Days away")
    )


class PortraitForm(forms.Form):
    portrait = forms.ChoiceField(
        label=gettext_lazy("Portrait"), choices=Portrait, widget=forms.RadioSelect
    )


class ExtraTimeForm(forms.Form):
    extra_time = forms.ChoiceField(
        label=gettext_lazy("Extra time"), choices=ExtraTime, widget=forms.RadioSelect
    )


class TimeZoneForm(forms.Form):
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        required=False,
        choices=lambda: [
            ("", gettext_lazy("Follow my browser")),
            *((name, name.replace("_", " ")) for name in zones.names()),
        ],
    )


class NameForm(forms.Form):
    username = NameField(validators=[names.validate_name])


class DeleteForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("Your password"),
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
            raise forms.ValidationError(gettext_lazy("That is not your password."))


@require_safe
@login_required
def account(request: PlayerRequest) -> HttpResponse:
    user = request.user
    addresses = EmailAddress.objects.filter(user=user).order_by("-verified")
    raised = user.disputes.select_related("other_party").order_by("-opened_at", "-pk")
    cases = Paginator(raised, CASES_A_PAGE)
    context = {
        "addresses": [_describe(address) for address in addresses],
        "language_name": dict(settings.LANGUAGES)[languages.of_player(user)],
        "blocks": user.blocks.select_related("blocked"),
        "cases": cases.get_page(request.GET.get("page")),
    }
    return render(request, "players/account.html", context)


def _describe(address: EmailAddress) -> str:
    email: str = address.email
    return email if address.verified else _("%(email)s (not confirmed)") % {"email": email}


@form_page
@login_required
def holiday(request: PlayerRequest) -> HttpResponse:
    user, form = request.user, bound(request, HolidayForm)
    if "end" in request.POST:
        holidays.end(user)
        return redirect("holiday")
    if submitted(form, lambda data: holidays.begin(user, data["days"])):
        return redirect("holiday")
    left = holidays.time_left(user) + timedelta(minutes=30)  # shown to the nearest hour
    days, hours = left.days, left.seconds // 3600
    context = {
        "form": form,
        "days_left": ngettext("%(count)d day", "%(count)d days", days) % {"count": days},
        "hours_left": ngettext("%(count)d hour", "%(count)d hours", hours) % {"count": hours},
        "has_odd_hours": hours > 0,
    }
    return render(request, "players/holiday.html", context)


@form_page
@login_required
def portrait(request: PlayerRequest) -> HttpResponse:
    form = bound(request, PortraitForm, initial={"portrait": request.user.portrait_shown})
    return _change_preference(request, form, "players/portrait.html")


@form_page
@login_required
def extra_time(request: PlayerRequest) -> HttpResponse:
    form = bound(request, ExtraTimeForm, initial={"extra_time": request.user.extra_time})
    saved = ""
    wants_more = form.is_valid() and form.cleaned_data["extra_time"] != ExtraTime.NONE
    if wants_more and (count := _rated_glance_tables(request.user)):
        saved = ngettext(
            "Your choice is saved, but it does not apply at your rated table. "
            "Everyone there has the same time.",
            "Your choice is saved, but it does not apply at your rated tables. "
            "Everyone there has the same time.",
            count,
        )
    return _change_preference(request, form, "players/extra_time.html", saved)


def _rated_glance_tables(user: User) -> int:
    playing = user.seats.filter(ended_at=None, game__status=Status.PLAYING, game__glance=True)
    games = Game.objects.filter(pk__in=playing.values("game"))
    return len({game.first_deal_id for game in games if Table(game).is_for_rating})


@form_page
@login_required
def time_zone(request: PlayerRequest) -> HttpResponse:
    chosen = request.user.time_zone if request.user.chose_time_zone else ""
    form = bound(request, TimeZoneForm, initial={"time_zone": chosen})
    return _change_preference(request, form, "players/time_zone.html")


@form_page
@login_required
def name(request: PlayerRequest) -> HttpResponse:
    user = request.user
    current = "" if user.must_choose_a_name else user.username
    form = bound(request, NameForm, initial={"username": current})
    if submitted(form, lambda data: renaming.choose(user, data["username"])):
        messages.success(request, _("You are %(name)s, and sign in by that name.") % {"name": user})
        return redirect("account")
    context: dict[str, object] = {"form": form, "not_before": renaming.not_before(user)}
    if user.must_choose_a_name:
        context["reason"] = sanctions.reason_for(sanctions.RENAME, user)
    return render(request, "players/name.html", context)


def _change_preference(
    request: PlayerRequest, form: Form, template: str, saved: str = ""
) -> HttpResponse:
    if not submitted(form, lambda data: preferences.change(request.user, **data)):
        return render(request, template, {"form": form})
    messages.success(request, saved or _("Your choice is saved."))
    return redirect(get_next_redirect_url(request) or "account")


@require_safe
@never_cache
@login_required
def export(request: PlayerRequest) -> HttpResponseBase:
    try:
        limits.EXPORTS.spend(request.user.pk)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("account")
    return StreamingHttpResponse(
        personal_data.export(request.user),
        content_type="application/json",
        headers=as_download("zouave-my-data.json"),
    )


@form_page
@login_required
def delete(request: PlayerRequest) -> HttpResponse:
    form = DeleteForm(request)
    if not submitted(form, lambda data: personal_data.delete(request.user)):
        return render(request, "players/delete.html", {"form": form})
    auth.logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")
