"""Jinja's templates have a tag to a line, but a table is sent for every move, so it has no line
ends. One that touches an HTML tag is dropped, and any other becomes a space. Where inline elements
need a space between them, keep them on one line or write `{{ " " }}`."""

import re
from collections.abc import Iterator

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

BESIDE_A_TAG = re.compile(r"(?<=>)\n+|\n+(?=<)")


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
