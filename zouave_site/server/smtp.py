"""Django's SMTP backend, under the site's own host name.

Django greets a mail server, and makes each Message-ID, with the machine's name. That is often
"localhost", which mail servers refuse or take for spam."""

from collections.abc import Callable, Sequence
from email.utils import make_msgid
from ipaddress import ip_address
from smtplib import SMTP
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> Any:
        connect: Callable[..., SMTP] = super().connection_class
        return lambda *args, **options: connect(*args, **options | {"local_hostname": domain()})

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            message.extra_headers.setdefault("Message-ID", make_msgid(domain=domain()))
        return super().send_messages(email_messages)


def domain() -> str:
    """The site's host, with an IP address written as RFC 5321 has it."""
    host: str = settings.ADDRESS.host
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host
    return f"[IPv6:{address}]" if address.version == 6 else f"[{address}]"
