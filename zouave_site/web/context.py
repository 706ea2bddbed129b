from django.conf import settings
from django.http import HttpRequest

from zouave_site.server import static_files


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "site_url": settings.SITE_URL,
        "edition": static_files.edition(),
        "languages": settings.LANGUAGES,  # Django's own tag would translate their names
        "sends_mail": settings.SENDS_MAIL,
        "by_invitation": settings.SIGNUP == "invite",
    }
