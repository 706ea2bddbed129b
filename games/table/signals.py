"""The three ways in which a feature adds to a table, which cannot import it."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from django.dispatch import Signal

from games.models import Game


class Overlay(NamedTuple):
    """A feature's part of `#table`: a Jinja template that overrides some of its blocks.

    The template begins `{% extends beneath.pop() %}`, so that several can lie on one table. It is
    drawn for each viewer on the event loop, so nothing in `context` may make a query then."""

    template: str
    context: Mapping[str, object]
    viewers: Collection[int] = ()  # who has no seat, and yet is shown something of their own


# Sent with `table`, once for each revision and language. A receiver may return an `Overlay`.
drawing = Signal()
# Sent with the `request` for a table's page, and its `game`. A receiver may return a response to
# give in its place, and the last such one is used.
arriving = Signal()
# Sent with that `request`, the `table`, the viewer's `seat` or None, and the page's `response`,
# to whose `context_data` a receiver may add.
rendering = Signal()


def ask(signal: Signal, **arguments: object) -> list[Any]:
    """Send a signal, and return the answers of the receivers that have one."""
    return [answer for _, answer in signal.send(Game, **arguments) if answer]
