"""Templates are indented for whoever reads them. Pages and tables are sent unindented."""

import re

from django.template import Origin
from django.template.loaders import filesystem
from jinja2.ext import Extension

INDENT = re.compile(r"^ +", re.MULTILINE)


class UnindentingLoader(filesystem.Loader):
    """For Django's."""

    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        return INDENT.sub("", source) if origin.name.endswith(".html") else source


class Unindenting(Extension):
    """For Jinja's."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return INDENT.sub("", source)
