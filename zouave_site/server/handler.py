"""Django's ASGI handler, for a site whose views and middleware are all synchronous."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.core import signals
from django.core.exceptions import RequestAborted, RequestDataTooBig
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse, HttpResponseBase

THREADS = 8
MAX_BODY_BYTES = 64 * 1024  # the longest form is a statement of 500 characters
TOO_LARGE = f"That is more than this site accepts, which is {MAX_BODY_BYTES // 1024} KB.\n"


class PooledHandler(ASGIHandler):
    """The stock handler starts a thread and a database connection for each request, and crosses
    to it twice for each middleware. This one crosses once, to threads that stay."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await read_small_body(scope, receive)
        except RequestAborted:
            return
        except RequestDataTooBig:
            await self.send_response(HttpResponse(TOO_LARGE, "text/plain", status=413), send)
            return
        loop = asyncio.get_running_loop()
        response = await loop.run_in_executor(self.threads, self.respond, scope, body)
        await self.send_response(response, send)

    def respond(self, scope: Any, body: BytesIO) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        response.close()  # sends request_finished, on the thread that holds the connection
        return response


async def read_small_body(scope: Any, receive: Any) -> BytesIO:
    """Django stores a body of any size before it looks at it."""
    if int(dict(scope["headers"]).get(b"content-length", 0)) > MAX_BODY_BYTES:
        raise RequestDataTooBig
    body = b""
    while (message := await receive())["type"] == "http.request":
        body += message["body"]
        if len(body) > MAX_BODY_BYTES:
            raise RequestDataTooBig
        if not message["more_body"]:
            return BytesIO(body)
    raise RequestAborted
