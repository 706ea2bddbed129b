"""`#table` is drawn several times for every move, so its templates are Jinja2's, which take a
quarter of the time. The pages round it are Django's own."""

from typing import Any

from django.template import engines
from django.template.defaultfilters import capfirst, pluralize
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from jinja2 import Environment

from .cards import draw_card, draw_chip


def environment(**options: Any) -> Environment:
    jinja = Environment(**options)
    jinja.globals.update(url=_url, include_django=render_to_string)
    jinja.filters.update(face=draw_card, chip=draw_chip, capfirst=capfirst, pluralize=pluralize)
    return jinja


def draw(name: str, context: dict[str, Any]) -> SafeString:
    return SafeString(engines["jinja2"].get_template(name).render(context))


def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)
