from datetime import timedelta

from django.core.exceptions import ImproperlyConfigured
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Heartbeat
from zouave_site.storage import integrity

MAX_SILENCE = timedelta(seconds=15)  # the clock writes its heartbeat every second


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        integrity.require_whole()
        ticking = Heartbeat.objects.filter(at__gt=timezone.now() - MAX_SILENCE).exists()
    except ImproperlyConfigured:
        return _answer(503, "The site's database or one of its keys is gone.")
    except Error:
        return _answer(503, "The database does not answer.")
    return _answer(200, "ok") if ticking else _answer(503, "The clock has stopped.")


def _answer(status: int, text: str) -> HttpResponse:
    return HttpResponse(f"{text}\n", status=status, content_type="text/plain")
