"""The Jinja2 environment that draws `#table`, and its caches.

`#table` is drawn several times for every move, and Jinja2 takes a quarter of Django's time."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache, lru_cache, wraps
from typing import Any, TypeVar, cast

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

F = TypeVar("F", bound=Callable[..., Any])
BESIDE_A_TAG = re.compile(r"(?<=>)\n+|\n+(?=<)")
NOTHING = SafeString("")


def environment(**options: Any) -> Environment:
    jinja = Environment(**options)
    jinja.add_extension(JoiningLines)
    jinja.globals.update(url=url, art=_art, checksum=checksum)
    jinja.install_gettext_callables(  # type: ignore[attr-defined]
        gettext, ngettext, newstyle=True, pgettext=pgettext, npgettext=npgettext
    )
    jinja.globals["_"] = _say
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.filters.update(
        floatformat=floatformat, date=date, day_and_month=words.day_and_month, printed=words.printed
    )
    jinja.filters.update(qr_code=draw_qr_code)
    jinja.filters.update(face=draw_card, chip=draw_chip, when=draw_time, portrait=draw_portrait)
    jinja.tests["local"] = is_local
    return jinja


def draw(template: str, /, **arguments: object) -> SafeString:
    return SafeString(engines["jinja2"].get_template(template).render(arguments).strip())


def cached(count: int) -> Callable[[F], F]:
    """Keep what a function draws, for each language, unless the templates are being edited. Every
    cache of words or HTML in this package is made here."""

    def keep(function: F) -> F:
        size = 0 if settings.DEBUG else count
        by_language = defaultdict[str | None, Callable[..., Any]](lambda: lru_cache(size)(function))

        @wraps(function)
        def kept(*args: Any) -> Any:
            return by_language[get_language()](*args)

        return cast(F, kept)

    return keep


def _say(message: str, **blanks: object) -> Markup:
    """Jinja's `_`, which a move calls dozens of times for the same few messages."""
    return _translated(message) % blanks if blanks else _translated(message)


@cached(500)
def _translated(message: str) -> Markup:
    return Markup(gettext(message))


@cached(52)
def the_card(card: Card) -> str:
    """`words.the_card`, which a move needs dozens of times."""
    return words.the_card(card)


@cached(53)
def draw_card(card: Card | None) -> SafeString:
    """A card's face or, for None, a back."""
    return draw("parts/card.jinja", card=card)


@cached(52)
def draw_chip(card: Card) -> SafeString:
    """A card small enough to stand in a line of text."""
    return draw("parts/chip.jinja", card=card, name=words.card_name(card))


@cached(100)
def draw_portrait(name: str, *honours: str) -> SafeString:
    """One of the faces in the art, plain or with the "laurel" and the "fez"."""
    return draw("parts/portrait.jinja", name=name, honours=list(filter(None, honours)))


def draw_time(at: datetime) -> SafeString:
    return draw("parts/when.jinja", at=at)


@cached(100)
def draw_qr_code(address: str) -> SafeString:
    code = segno.make(address, micro=False)
    drawn = code.svg_inline(light="#fff", omitsize=True, svgclass=None, lineclass=None)
    return draw("parts/qr_code.jinja", code=SafeString(drawn), address=address)


@cache
def _art() -> str:
    return static("img/art.svg")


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
