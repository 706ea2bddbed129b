"""Log lines that give nothing away."""

import logging
import re

from django.core.exceptions import DisallowedHost

# Reset, confirmation and unsubscribe links carry their secret as a long part of the path.
SECRET = re.compile(r"(?<=/)[\w:%=.-]{24,}|(?<=\?)\S+")


class Formatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return f"{record.levelname} {record.name}: {SECRET.sub('…', record.message)}"


def explain_wrong_host(record: logging.LogRecord) -> bool:
    """Replace Django's traceback, and its advice to edit ALLOWED_HOSTS, with our own line."""
    if record.exc_info and record.exc_info[0] is DisallowedHost:
        host = record.__dict__["request"].META.get("HTTP_HOST")
        record.msg = "Refused a request for %r: if that is this site, set ZOUAVE_URL to it."
        record.args, record.exc_info = (host,), None
    return True
