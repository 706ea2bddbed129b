from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "site_url": settings.SITE_URL,
        "sends_mail": settings.SENDS_MAIL,
        "by_invitation": settings.SIGNUP == "invite",
    }
