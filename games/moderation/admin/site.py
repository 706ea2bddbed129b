"""The admin itself: its front page says what waits and, to a superuser, how the site is."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from games.models import Dispute, Failure, Medium, moderators
from games.notices import mail, outbox

from . import activity, health

CASES_SHOWN = 5


class TestMailForm(forms.Form):
    to = forms.EmailField(label="Send a test mail to")


class Desk(admin.AdminSite):
    site_header = site_title = "Zouave"
    index_title = "The desk"
    index_template = "admin/front.html"
    enable_nav_sidebar = False

    def get_urls(self) -> list[Any]:
        test_mail = self.admin_view(require_POST(send_test_mail))
        # "View on site" redirects from any row's id, so it would give away a circle's secret link.
        stock = [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]
        return [path("test-mail/", test_mail, name="test_mail"), *stock]

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        user, context = request.user, dict[str, object]()
        if moderators.is_moderator(user):
            cases = Dispute.objects.open().for_moderator(user.pk or 0).order_by("opened_at")
            context["oldest_cases"] = cases.select_related("raised_by")[:CASES_SHOWN]
        if user.is_superuser:
            context |= {
                "signs": health.signs(),
                "charts": activity.charts(),
                "second_games": activity.second_games(),
                "test_mail": TestMailForm(initial={"to": getattr(user, "email", "")}),
            }
        return super().index(request, context)


def send_test_mail(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    form = TestMailForm(request.POST)
    if not settings.SENDS_MAIL:
        messages.error(request, "This site sends no mail. Set EMAIL_URL, and restart it.")
    elif not form.is_valid():
        messages.error(request, "Give the email address to send it to.")
    else:
        _send_test_mail(request, form.cleaned_data["to"])
    return redirect("admin:index")


def _send_test_mail(request: HttpRequest, to: str) -> None:
    subject = f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}A test mail"
    try:
        taken = mail.send(to, subject, f"{settings.SITE_URL} can send mail.", "", headers={})
    except outbox.NotSent:
        messages.error(request, f"It was not sent: {Failure.objects.get(medium=Medium.MAIL)}.")
    else:
        if taken:
            messages.success(request, f"The mail server took it. Look for it at {to}.")
        else:
            messages.error(request, "The mail server says that there is no such address.")


desk = Desk()
desk.disable_action("delete_selected")
