"""What every template knows of the site."""

from functools import partial
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest

from zouave_site.server import static_files


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "site_url": settings.SITE_URL,
        "edition": static_files.edition(),
        "languages": settings.LANGUAGES,  # Django's own tag would translate their names
        "this_place": partial(this_place, request),
        "sends_mail": settings.SENDS_MAIL,
        "by_invitation": settings.SIGNUP == "invite",
    }


def this_place(request: HttpRequest) -> str:
    """The address that shows this page again. A refused form's keeps where the form leads, which
    may be an invitation."""
    if leads_to := request.POST.get("next"):
        return f"{request.path}?{urlencode({'next': leads_to})}"
    return request.get_full_path()
