from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import redirect

from games.access import moderators
from games.moderation import audit
from games.web.views.base import submitted
from zouave_site.accounts.models import User

from .base import ReadOnlyAdmin
from .forms import SanctionForm


@admin.register(User)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ["username", "email", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_staff", "deleted"]
    search_fields = ["username", "email"]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        moderator = request.user
        if not (self.has_view_permission(request) and moderators.is_moderator(moderator)):
            raise PermissionDenied
        assert isinstance(moderator, User)
        player = self.find(object_id)
        form = SanctionForm(request.POST or None, [player])
        if submitted(form, lambda data: form.carry_out(moderator)):
            return redirect(request.path)
        context = {"player": player, "sanction_form": form, "trail": audit.about(player)}
        return self.render_page(request, "admin/player.html", str(player), context)
