"""The site's addresses and error pages."""

from allauth.account.decorators import secure_admin_login
from django.apps import apps
from django.urls import include, path
from django.views.generic import TemplateView

from games.moderation.admin.site import desk
from zouave_site.accounts.views import set_language
from zouave_site.web import errors, health, waits

handler400 = errors.bad_request
handler429 = waits.too_many_requests  # allauth's
handler500 = errors.server_error

urlpatterns = [
    path("", include("games.urls")),
    path("healthz", health.healthz, name="healthz"),
    path(
        "robots.txt",
        TemplateView.as_view(template_name="robots.txt", content_type="text/plain"),
        name="robots",
    ),
    path("i18n/setlang/", set_language, name="set_language"),
    path("accounts/", include("zouave_site.accounts.urls")),
    # The admin signs in through the site's own page, and so shares its rate limit.
    path("admin/login/", secure_admin_login(desk.login)),
    path("admin/", desk.urls),
]

if apps.is_installed("django_browser_reload"):
    urlpatterns.append(path("__reload__/", include("django_browser_reload.urls")))
