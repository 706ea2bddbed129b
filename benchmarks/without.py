"""The `zouave` command, with the stock part in place of one piece of our own plumbing."""

import os

from channels.layers import InMemoryChannelLayer
from django.core.handlers.asgi import ASGIHandler

from zouave_site import cli
from zouave_site.server import consumer, daphne, handler, layer

PIECE = "BENCH_WITHOUT"  # the variable that names it

if __name__ == "__main__":
    match os.environ[PIECE]:
        case "handler":
            handler.get_handler = ASGIHandler
        case "dispatch":
            del consumer.Consumer.dispatch
        case "layer":
            layer.ProcessLayer = InMemoryChannelLayer
        case "gc settings":
            daphne.tune_collector = lambda: None
    cli.main()
