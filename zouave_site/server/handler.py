"""Django's ASGI handler, on threads that stay.

Speed: the stock one starts a thread and a database connection for each request, and crosses to
that thread twice for each middleware.

Safety: checking a password takes 100 MB, so those requests wait in a line of their own. Taps have
one too, so that no move waits behind pages."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from channels.db import DatabaseSyncToAsync
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBadRequest, HttpResponseBase, StreamingHttpResponse

THREADS = 4  # for pages, and as many for taps
CHECKS_PASSWORD = re.compile(r"/(accounts|admin)/(login|signup|password|reauthenticate|delete)")


def get_handler() -> ASGIHandler:
    return ASGIHandler() if settings.DEBUG else PooledHandler()  # debugging tools may be async


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self.tap_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="tap")
        self.password_thread = ThreadPoolExecutor(1, thread_name_prefix="password")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            loop = asyncio.get_running_loop()
            response = await loop.run_in_executor(self.line_for(scope), self.respond, scope, body)
            if isinstance(response, StreamingHttpResponse):
                response.streaming_content = self.piece_by_piece(iter(response))
            await self.send_response(response, send)

    def line_for(self, scope: Any) -> ThreadPoolExecutor:
        if scope["method"] == "POST" and CHECKS_PASSWORD.match(scope["path"]):
            return self.password_thread
        return self.tap_threads if "arrived_at" in scope else self.threads

    def respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        signals.request_finished.send(sender=type(self))  # on the thread that has the connection
        return response

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        # Django's parser of MIME headers raises errors of many kinds, and would answer 500.
        try:
            request, refusal = super().create_request(scope, body_file)
            if request and request.content_type == "multipart/form-data":
                request.POST  # noqa: B018 (reading it parses it)
        except Exception:
            why = "The request's Content-Type, or its multipart form, cannot be read.\n"
            return None, HttpResponseBadRequest(why, content_type="text/plain")
        return request, refusal

    async def piece_by_piece(self, pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
        # Django would read a synchronous stream whole before it sent any.
        following = DatabaseSyncToAsync(
            lambda: next(pieces, None), thread_sensitive=False, executor=self.threads
        )
        while (piece := await following()) is not None:
            yield piece
