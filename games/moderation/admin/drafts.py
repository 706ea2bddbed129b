"""What a moderator has filled in on a page, and is yet to be carried out.

A POST to the desk ends in a redirect, so that a reload sends nothing again. The draft is kept in
the session meanwhile, so that a refusal or a "No, go back" loses nothing."""

import re

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest


def read(request: HttpRequest) -> dict[str, str]:
    return dict(request.session.get(_key(request), {}))


def keep(request: HttpRequest, *forms: Form) -> None:
    """Keep what was sent for these forms, and forget the rest."""
    names = [name for form in forms for name in form.fields if name in request.POST]
    request.session[_key(request)] = {name: request.POST[name] for name in names}


def forget(request: HttpRequest) -> None:
    request.session.pop(_key(request), None)


def explain(request: HttpRequest, *forms: Form) -> None:
    """Have the next page begin with these forms' errors."""
    for form in forms:
        for errors in form.errors.values():
            for error in errors:
                messages.error(request, str(error))


def _key(request: HttpRequest) -> str:
    # A case has one draft, whichever of its deals is shown.
    return "draft:" + re.sub(r"deals/\w+/$", "change/", request.path)
