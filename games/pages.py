"""What all views share: their requests, their forms' text, and answering a refusal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from games.models import Circle, Game
from games.words import Refused
from zouave_site.accounts import typed
from zouave_site.accounts.models import User

View = Callable[..., HttpResponse]
F = TypeVar("F", bound=BaseForm)

form_page = require_http_methods(["GET", "HEAD", "POST"])


class Request(HttpRequest):
    htmx: HtmxDetails


class PlayerRequest(Request):
    user: User


@contextmanager
def explaining_refusals(request: HttpRequest) -> Iterator[None]:
    """End the block at a refusal, and show that on the next page."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


def bound(request: HttpRequest, form_class: type[F], **options: Any) -> F:
    return form_class(request.POST if request.method == "POST" else None, **options)


def number_in(fields: QueryDict, name: str) -> int | None:
    digits = fields.get(name, "")[:18]  # any more would not fit the database's integers
    return int(digits) if digits.isdecimal() else None


def submitted(form: BaseForm, carry_out: Callable[[dict[str, Any]], object]) -> bool:
    """Carry out a valid form. A refusal becomes its error, so that nothing typed is lost."""
    if not form.is_valid():
        return False
    try:
        carry_out(form.cleaned_data)
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return False
    return True


def confirm(
    request: HttpRequest, question: str, cost: str, yes: str, *, back: Game | Circle | None = None
) -> HttpResponse:
    """Ask before something that cannot be undone. A form requests this with an `ask` field.
    Saying yes posts its other fields again, and saying no leads to `back`, or else home."""
    left_out = ("ask", "csrfmiddlewaretoken")
    fields = [(name, value) for name, value in request.POST.items() if name not in left_out]
    context = {"question": question, "cost": cost, "yes": yes, "fields": fields, "back": back}
    return render(request, "confirm.html", context)


def way_in(request: HttpRequest, game: Game) -> HttpResponse:
    """Lead to a game that a form has begun, by way of the warm-up if the form asks for it and the
    player has had none."""
    user = request.user
    if "warm_up" in request.POST and isinstance(user, User) and not user.is_warmed_up:
        return redirect(reverse("warm_up", query={"for": game.pk}))
    return redirect(game)


def as_download(name: str) -> dict[str, str]:
    """The headers that have a browser save a reply as this file."""
    return {"Content-Disposition": f'attachment; filename="{name}"'}


class TextField(forms.CharField):
    """Several lines. A line end counts as one character, as it does for a browser's `maxlength`."""

    def __init__(self, *, rows: int = 3, **kwargs: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        lines = (super().to_python(value) or "").splitlines()
        return "\n".join(map(typed.line, lines)).strip()


class LineField(forms.CharField):
    """A short line, such as a title or a message."""

    def to_python(self, value: Any) -> str:
        return typed.line(super().to_python(value) or "")
