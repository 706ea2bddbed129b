"""Pressing the buttons of a learner's page, as a browser without JavaScript does."""

import re
from html import unescape

from games.rules import Call, Place


def fields_of(action):
    if isinstance(action, Place):
        return {"on": str(action.on)}
    return {"do": "call" if isinstance(action, Call) else "lift"}


def carried(response):
    """The hidden fields in which the page keeps its state."""
    return dict(re.findall(r'type="hidden" name="(step|state)" value="([^"]*)"', response.text))


def press(client, response, *, htmx=False, **button):
    headers = {"HX-Request": "true"} if htmx else {}
    address = response.wsgi_request.get_full_path()
    fields = carried(response) | button
    return client.post(address, fields, headers=headers, follow=True)


def prompt_of(response):
    return unescape(re.search(r'<p id="prompt">(.*?)</p>', response.text)[1])
