import re
from html.parser import HTMLParser

from games.notices import base

READ_OUT = ("aria-label", "aria-description", "title", "alt", "placeholder", "label")


class Reader(HTMLParser):
    """Gathers what is shown or read out, and the sentences that are kept for scripts to show."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.is_code = [], False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.is_code = tag in ("script", "style", "code", "kbd")
        given = {name: value or "" for name, value in attrs}
        self.texts += [given[name] for name in READ_OUT if name in given]
        self.texts += [
            v for n, v in given.items() if n.startswith("data-") and re.match("[A-Z][a-z]+ ", v)
        ]
        if re.search("title|description", given.get("property", "") + given.get("name", "")):
            self.texts.append(given.get("content", ""))

    def handle_endtag(self, tag):
        self.is_code = False

    def handle_data(self, data):
        if not self.is_code:
            self.texts.append(data)


def worded(notice):
    return base.KINDS[notice.kind](notice, base.Reader(notice.user)).words()
