"""Listening, and letting go of connections that stall."""

import asyncio
import ipaddress
import socket
from typing import Any

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from tasci.engine.analyzer import Analyzer
from tasci.errors import InputError
from tasci.service.app import create_app
from tasci.service.settings import Settings

_LONGEST_HEADERS = 65_536


def listen(host: str, port: int, *, beyond_loopback: bool) -> socket.socket:
    """The address that is checked is the one that is bound."""
    try:
        family, *_, address = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)[0]
        if not (beyond_loopback or ipaddress.ip_address(address[0]).is_loopback):
            raise InputError(
                f"Other machines could reach {host!r}. Set an API key in TASCI_API_KEY, or pass --no-auth to go without"
            )
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot listen on {host} port {port}: {getattr(error, 'strerror', error)}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a reply's body waits for its headers' receipt
    return listener


def serve(analyzer: Analyzer, settings: Settings, listener: socket.socket) -> None:
    """Until SIGTERM or SIGINT, and then until what was accepted is answered."""
    config = uvicorn.Config(
        create_app(analyzer, settings),
        http=type("Protocol", (_Impatient,), {"patience": settings.timeout}),
        ws="none",
        proxy_headers=False,
        access_log=False,  # an address may hold a text
        log_level="warning",
        server_header=False,
        timeout_keep_alive=int(settings.timeout),
    )
    uvicorn.Server(config).run([listener])


class _Impatient(HttpToolsProtocol):
    """uvicorn has no limit on the time or size of headers, or on the time that a client takes to read a reply."""

    patience: float
    _timer: asyncio.TimerHandle | None = None
    _header_bytes: int | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._start_waiting()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes | memoryview) -> None:
        super().data_received(data)
        if self._header_bytes is not None:
            self._header_bytes += len(data)
            if self._header_bytes > _LONGEST_HEADERS:
                self.transport.abort()

    def on_message_begin(self) -> None:
        self._header_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._header_bytes = None
        self._stop_waiting()
        super().on_headers_complete()

    def on_response_complete(self) -> None:
        if not self.pipeline:
            self._start_waiting()
        super().on_response_complete()

    def _start_waiting(self) -> None:
        self._stop_waiting()
        self._timer = self.loop.call_later(self.patience + 1, self.transport.abort)  # after an idle one's polite close

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
