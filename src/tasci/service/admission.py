"""Which requests get in: the key, the size, the queue and the time to upload. A refusal never waits for the body."""

import asyncio
import hmac
import logging
import time
import traceback
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tasci.service.metrics import Metrics
from tasci.service.settings import Settings

logger = logging.getLogger(__name__)
_WORK = ("/analyze", "/classify")
_OPEN = ("/", "/health", "/openapi.json")
# Larger bodies may have only a share of the queue, which bounds the memory and keeps places for the small.
_SMALL_BODY, _LARGE_SHARE = 16_384, 8
_CLIENT_GONE = 499  # nginx's code
_ADVICE = {401: {"WWW-Authenticate": "Bearer"}, 408: {"Connection": "close"}, 429: {"Retry-After": "1"}}


class _Refused(Exception):
    def __init__(self, status: int, detail: str) -> None:
        self.status, self.reply = status, JSONResponse({"detail": detail}, status, _ADVICE.get(status))


class Admission:
    def __init__(self, app: ASGIApp, settings: Settings, metrics: Metrics) -> None:
        self._app, self._settings, self._metrics = app, settings, metrics
        self._queued: set[int] = set()  # the ids of their scopes
        self._large: set[int] = set()
        metrics.queued.set_function(lambda: len(self._queued))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in _OPEN:
            return await self._app(scope, receive, send)
        is_work = scope["path"] in _WORK and scope["method"] == "POST"
        started, status = time.perf_counter(), None
        try:
            self._check_key(headers := Headers(scope=scope))
            if not is_work:
                return await self._app(scope, receive, send)
            body = await self._upload(id(scope), int(headers.get("content-length", 0)), receive)
            status = await self._work(scope, body, receive, send)
        except _Refused as refusal:
            status = refusal.status
            self._leave(id(scope))
            await self._refuse(refusal.reply, scope, receive, send)
        finally:
            self._leave(id(scope))
        if is_work:
            self._metrics.requests.labels(scope["path"], status).inc()
        if status == 200:
            self._metrics.seconds.observe(time.perf_counter() - started)

    def _leave(self, request: int) -> None:
        self._queued.discard(request)
        self._large.discard(request)

    async def _refuse(self, reply: JSONResponse, scope: Scope, receive: Receive, send: Send) -> None:
        """To close with a body unread would reset the connection, and the client would never see the reply."""
        await send({"type": "http.response.start", "status": reply.status_code, "headers": reply.raw_headers})
        await send({"type": "http.response.body", "body": reply.body, "more_body": True})
        closes = scope["http_version"] == "1.0" or Headers(scope=scope).get("connection", "").lower() == "close"
        if closes and reply.status_code in (401, 413, 429):
            with suppress(TimeoutError):
                async with asyncio.timeout(self._settings.timeout):
                    while (await receive()).get("more_body"):
                        pass
        await send({"type": "http.response.body"})

    def _check_key(self, headers: Headers) -> None:
        if (key := self._settings.api_key) is None:
            return
        scheme, _, token = headers.get("authorization", "").partition(" ")
        given = token.strip() if scheme.lower() == "bearer" else headers.get("x-api-key", "")
        if not hmac.compare_digest(given.encode("latin-1"), key.encode()):
            raise _Refused(401, "This service needs its API key, as: Authorization: Bearer KEY")

    async def _upload(self, request: int, declared: int, receive: Receive) -> bytes:
        """A small body takes its place in the queue only when it is whole, so slow senders cannot fill it."""
        body = bytearray()
        self._make_room(request, declared)
        try:
            async with asyncio.timeout(self._settings.timeout):
                while (message := await receive())["type"] == "http.request":
                    body += message.get("body", b"")
                    self._make_room(request, len(body))
                    if not message.get("more_body"):
                        self._queued.add(request)
                        return bytes(body)
        except TimeoutError:
            raise _Refused(408, f"The body did not arrive within {self._settings.timeout:g} seconds") from None
        raise _Refused(_CLIENT_GONE, "")

    def _make_room(self, request: int, size: int) -> None:
        if size > self._settings.max_body:
            raise _Refused(413, f"The body is over the limit of {self._settings.max_body:,} bytes; send fewer texts")
        if request in self._queued:
            return
        most = self._settings.max_queue
        if len(self._queued) >= most or (size > _SMALL_BODY and len(self._large) >= max(most // _LARGE_SHARE, 1)):
            raise _Refused(429, "The queue is full; try again shortly")
        if size > _SMALL_BODY:
            self._queued.add(request)
            self._large.add(request)

    async def _work(self, scope: Scope, body: bytes, receive: Receive, send: Send) -> int:
        """Run the request until it is done or its client has gone. Returns the status."""
        reply: list[Message] = []

        async def whole_body() -> Message:
            return {"type": "http.request", "body": body}

        async def keep(message: Message) -> None:
            reply.append(message)

        async def stop_when_gone() -> None:
            await receive()  # after the body, the only message is that the client has gone
            deadline.reschedule(0)

        try:
            async with asyncio.timeout(None) as deadline:
                watcher = asyncio.create_task(stop_when_gone())
                try:
                    await self._app(scope, whole_body, keep)
                finally:
                    watcher.cancel()
        except TimeoutError:
            raise _Refused(_CLIENT_GONE, "") from None
        except Exception as error:
            # Without its message, which may quote a text.
            logger.error("%s in\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            raise _Refused(500, "The analysis failed") from None
        for message in reply:
            await send(message)
        return int(reply[0]["status"])
