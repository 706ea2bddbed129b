"""Unindenting templates, so that pages and tables are sent without their indents."""

import re

from django.template import Origin
from django.template.loaders import filesystem
from jinja2.ext import Extension

INDENT = re.compile(r"^ +", re.MULTILINE)


class UnindentingLoader(filesystem.Loader):
    """Unindents Django's templates."""

    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        return INDENT.sub("", source) if origin.name.endswith(".html") else source


class Unindenting(Extension):
    """Unindents Jinja's templates."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return INDENT.sub("", source)
