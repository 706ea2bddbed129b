"""Signing the state that a learner's page sends back with each request."""

import random
from typing import Any

from django.core.signing import BadSignature, dumps, loads
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.words import Refused


def sign(purpose: str, contents: list[Any]) -> str:
    """The visitor can read a signed text, but cannot change it."""
    return dumps(contents, salt=f"learn.{purpose}", compress=True)


def unsign(purpose: str, signed: str) -> Any:
    try:
        return loads(signed, salt=f"learn.{purpose}")
    except BadSignature:
        raise Refused(_("That table could not be read, so here is a new one.")) from None


def dice(*seed: object) -> random.Random:
    # Keyed with the site's secret, so that the seed in a page tells nothing of what it rolls.
    return random.Random(salted_hmac("learn", repr(seed), algorithm="sha256").digest())
