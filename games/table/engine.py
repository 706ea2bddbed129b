"""The Jinja2 environment that draws `#table`, and the one cache of what it has drawn.

`#table` is drawn several times for every move, and Jinja2 takes a quarter of Django's time."""

import re
import zlib
from collections.abc import Callable, Iterator, MutableMapping
from datetime import datetime
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

import segno
from django.conf import settings
from django.template import engines
from django.template.defaultfilters import date, floatformat
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, ngettext, npgettext, pgettext
from jinja2 import Environment
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

from games import words
from games.rules import Card
from zouave_site.config.address import is_local

P = ParamSpec("P")
T = TypeVar("T")
BESIDE_A_TAG = re.compile(r"(?<=>)\n+|\n+(?=<)")
NOTHING = SafeString("")
PARTS_KEPT = 6000  # about 10 MB


class Engine(Environment):
    """The environment that the settings name."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.add_extension(JoiningLines)
        self.install_gettext_callables(  # type: ignore[attr-defined]
            gettext, ngettext, newstyle=True, pgettext=pgettext, npgettext=npgettext
        )
        self.globals.update(_=_say, url=url, static=static, checksum=checksum, part=part)
        self.policies["ext.i18n.trimmed"] = True
        self.filters.update(floatformat=floatformat, date=date, qr_code=draw_qr_code)
        self.filters.update(day_and_month=words.day_and_month, printed=words.printed)
        self.filters.update(face=draw_card, chip=draw_chip, when=draw_time, portrait=draw_portrait)
        self.tests["local"] = is_local

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        # Each render copies these, which takes far longer from Jinja's own `ChainMap`.
        return {**self.globals, **(d or {})}


def draw(template: str, /, **arguments: object) -> SafeString:
    return SafeString(engines["jinja2"].get_template(template).render(arguments).strip())


def kept(function: Callable[P, T]) -> Callable[P, T]:
    """Keep what a function makes of its arguments, in each language. They must be values, and all
    that it depends on."""
    return wraps(function)(lambda *args, **kwargs: _keep(get_language(), function, *args, **kwargs))


@lru_cache(0 if settings.DEBUG else PARTS_KEPT)  # templates are edited while debugging
def _keep(language: str, function: Callable[..., T], /, *args: object, **kwargs: object) -> T:
    return function(*args, **kwargs)


part = kept(draw)  # for what viewers share, and what most moves leave as it was
the_card = kept(words.the_card)


def _say(message: str, **blanks: object) -> Markup:
    """Jinja's `_`, which a move calls dozens of times for the same few messages."""
    return _translated(message) % blanks if blanks else _translated(message)


@kept
def _translated(message: str) -> Markup:
    return Markup(gettext(message))


@kept
def draw_card(card: Card | None) -> SafeString:
    """A card's face or, for None, a back."""
    return draw("parts/card.jinja", card=card)


@kept
def draw_chip(card: Card) -> SafeString:
    """A card small enough to stand in a line of text."""
    return draw("parts/chip.jinja", card=card, name=words.card_name(card))


@kept
def draw_portrait(name: str, *honours: str) -> SafeString:
    """One of the faces in the art, plain or with the "laurel" and the "fez"."""
    return draw("parts/portrait.jinja", name=name, honours=list(filter(None, honours)))


def draw_time(at: datetime) -> SafeString:
    return draw("parts/when.jinja", at=at)


@kept
def draw_qr_code(address: str) -> SafeString:
    code = segno.make(address, micro=False)
    drawn = code.svg_inline(light="#fff", omitsize=True, svgclass=None, lineclass=None)
    return draw("parts/qr_code.jinja", code=SafeString(drawn), address=address)


@lru_cache(500)
def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


class JoiningLines(Extension):
    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        in_message = False  # which must stay as gettext finds it in the source
        for token in stream:
            if token.test_any("name:trans", "name:endtrans"):
                in_message = token.value == "trans"
            if token.type == "data" and not in_message:
                joined = BESIDE_A_TAG.sub("", token.value).replace("\n", " ")
                yield Token(token.lineno, token.type, joined)
            else:
                yield token


def checksum(facts: object) -> int:
    """A number for an attribute of `#table`, by which a page notices that these have changed."""
    return zlib.crc32(repr(facts).encode())
