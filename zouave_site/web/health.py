"""/healthz, which tells a monitor or a proxy whether the site works."""

from django.core.exceptions import ImproperlyConfigured
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Medium
from games.notices import outbox
from games.play import outages
from zouave_site.storage import integrity


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        integrity.require_whole()
        ticking, mail_fails = outages.clock_is_ticking(), outbox.is_failing(Medium.MAIL)
    except ImproperlyConfigured:
        return _answer(503, "The site's database or one of its keys is gone.")
    except Error:
        return _answer(503, "The database does not answer.")
    if not ticking:
        return _answer(503, "The clock has stopped.")
    # Still 200, or a proxy would take a site out of service that can be played on.
    return _answer(200, "Mail is failing." if mail_fails else "ok")


def _answer(status: int, text: str) -> HttpResponse:
    return HttpResponse(f"{text}\n", status=status, content_type="text/plain")
