"""The lessons. A POST carries the state so far, and the button that
was pressed. Cookies keep the learner's place, so that a GET finds things as they were left."""

from django.conf import settings
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.pages import Request, form_page
from games.words import Refused

from . import attempts, pages
from .choices import read_choice
from .drawing import lesson_frame
from .lessons import LESSONS, following

BY_SLUG = {lesson.slug: lesson for lesson in LESSONS}
LESSON_COOKIE = f"{settings.COOKIE_PREFIX}lesson"


@form_page
@never_cache
def lesson_page(request: Request, slug: str = "") -> HttpResponse:
    """With no slug it is the first lesson or, on arrival, the one that this browser had got to."""
    sent = pages.sent(request)
    is_answered = request.method == "POST" or "step" in sent
    if slug and slug not in BY_SLUG:
        raise Http404(_("There is no such lesson."))
    got_to = "" if is_answered else request.COOKIES.get(LESSON_COOKIE, "")
    lesson = BY_SLUG.get(slug or got_to, LESSONS[0])
    attempt, refusal = attempts.Attempt(lesson), None
    if is_answered:
        try:
            attempt = attempts.resume(lesson, sent.get("step", ""))
            attempt = attempt.answered(read_choice(sent))
        except Refused as refused:
            refusal = refused
    address = reverse("lesson", args=[lesson.slug])
    response = pages.pressed(request, "lesson", lesson_frame(attempt), refusal, address=address)
    if request.method != "POST":  # looking back at a lesson loses no ground
        return response
    to_do = (following(lesson) or LESSONS[0]) if attempt.is_done else lesson
    return pages.remember(request, response, LESSON_COOKIE, to_do.slug, path=reverse("learn"))
