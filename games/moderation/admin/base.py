"""What the desk's pages share."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.models import moderators
from zouave_site.accounts.models import User


def moderator_of(request: HttpRequest) -> User:
    if not (isinstance(request.user, User) and moderators.is_moderator(request.user)):
        raise PermissionDenied
    return request.user


class ReadOnly:
    """What is done to a game or a player is done by a ruling or a sanction, never by editing."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyAdmin(ReadOnly, admin.ModelAdmin[Any]):
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def find(self, object_id: str) -> Any:
        try:
            return get_object_or_404(self.model, pk=object_id)
        except ValueError:
            raise Http404 from None

    def render_page(
        self, request: HttpRequest, template: str, title: str, context: dict[str, object]
    ) -> HttpResponse:
        page = {**self.admin_site.each_context(request), "opts": self.opts, "title": title}
        return render(request, template, page | context)
