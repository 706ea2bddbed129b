"""A real mail server and a real push service, both on loopback."""

import json
import os
import threading
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from .site import TIMEOUT, free_port


def give_address(user, verified=True):
    user.email = f"{user.username.lower()}@example.org"
    user.save()
    EmailAddress.objects.create(user=user, email=user.email, verified=verified, primary=True)


def text_of(mail, kind="plain"):
    return mail.get_body([kind]).get_content().replace("\r\n", "\n")


class MailServer:
    def __init__(self, **options):
        self.port, self.options = free_port(), options
        self.controller = None
        self.mails = []
        self.refuse_address = self.refuse_mail = None  # replies to give in place of "250 OK"
        self.meanwhile = None  # something to do while a sender waits for its reply

    def start(self):
        self.controller = Controller(
            self, "127.0.0.1", self.port, ready_timeout=TIMEOUT, **self.options
        )
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    def to(self, user):
        return [mail for mail in self.mails if mail["To"] == user.email]

    def subjects(self, user):
        return [mail["Subject"].removeprefix("Zouave: ") for mail in self.to(user)]

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refuse_address or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if meanwhile := self.meanwhile:
            self.meanwhile = None
            await server.loop.run_in_executor(None, meanwhile)
        if not self.refuse_mail:
            self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.refuse_mail or "250 OK"


class Phone:
    """A subscription, with the private key that only its browser has."""

    def __init__(self, endpoint):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": endpoint,
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(self.secret),
        }
        self.status, self.reply_headers = 201, {}
        self.requests = []  # the headers of each, whatever its answer
        self.pushes = []

    @property
    def titles(self):
        return [push["title"] for push in self.pushes]

    def subscribe(self, client):
        assert client.post(reverse("push_on"), self.subscription).status_code == 204
        return self

    def receive(self, headers, body):
        self.requests.append(headers)
        if self.status == 201:
            plain = http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret)
            self.pushes.append(json.loads(plain))


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), PushHandler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.phones = {}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def phone(self):
        path = f"/{os.urandom(8).hex()}"
        self.phones[path] = Phone(self.origin + path)
        return self.phones[path]


class PushHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        phone = self.server.phones[self.path]
        phone.receive(self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(phone.status)
        for name, value in phone.reply_headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass
