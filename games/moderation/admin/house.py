"""The host's page for the banner and for what `/about/` says."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from games.models import House

from .site import desk


class HouseForm(forms.ModelForm[House]):
    def clean(self) -> None:
        until = self.cleaned_data.get("banner_until")
        if not self.cleaned_data.get("banner") or "banner_until" in self.errors:
            return
        if until is None:
            self.add_error("banner_until", "A banner needs a last day.")
        elif until < timezone.localdate() and {"banner", "banner_until"} & {*self.changed_data}:
            self.add_error("banner_until", "That day is over, so nobody would see the banner.")


@admin.register(House, site=desk)
class HouseAdmin(admin.ModelAdmin[House]):
    """There is only one `House`, so its list page shows its form."""

    form = HouseForm
    fieldsets = [
        ("The banner", {"fields": ["banner", "banner_until"]}),
        ("About this site", {"fields": ["contact", "house_rules"]}),
        ("The lobby", {"fields": ["listing_needs_address"]}),
    ]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "banner_until":  # the admin's own calendar needs inline styles
            kwargs["widget"] = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> House:
        return House.read()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return self.change_view(request, "1")

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        context |= {"title": "Banner and about", "subtitle": None, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kw)

    def response_change(self, request: HttpRequest, obj: House) -> HttpResponse:
        self.message_user(request, "It is saved.")
        return redirect("admin:index")
