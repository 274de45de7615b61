"""The web server, on which a client that stops reading keeps no page waiting.

Waitress gives each answer a thread until nearly all of it is sent. So its many threads only wait
for clients here, and hand the work to a few others: those hold the connections to the database
and the object store. Downloads have their own, and so do the costly requests of `turns.py`.
"""

import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import waitress
from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections
from django.template.loader import render_to_string
from waitress.channel import ClientDisconnected

from registry import spooling, turns
from registry.pages.refusals import wants_page

PAGE_THREADS = 8
HEAD_START_SECONDS = 0.1  # longer than nearly every page takes
DOWNLOAD_THREADS = 2
COSTLY_THREADS = 2
UNSENT_BYTES = 2**17  # of each answer, in Waitress and again in the system
MOST_CONNECTIONS = 1000  # beside the downloads
TRY_LATER = ("Retry-After", "60")
WaitressOptions = dict[str, Any]
BEHIND_A_PROXY: WaitressOptions = {
    "trusted_proxy": "*",
    "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
}


def create_server(application: WSGIApplication, host: str, port: int) -> Any:
    largest = 2 * max(
        settings.UPLOAD_CHUNK_BYTES, settings.MAX_TRIAL_BYTES, settings.MAX_MESSAGE_BYTES
    )
    listeners: dict[int, Any] = {}  # a host name can have several addresses
    server: Any = waitress.create_server(
        Dispatcher(application),
        map=listeners,
        host=host,
        port=port,
        threads=settings.MAX_DOWNLOADS + turns.MOST_IN_ALL + 2 * PAGE_THREADS,
        channel_request_lookahead=1,  # so that it notices when a waiting client leaves
        connection_limit=settings.MAX_DOWNLOADS + MOST_CONNECTIONS,
        asyncore_use_poll=True,  # select() fails at a thousand files
        outbuf_high_watermark=UNSENT_BYTES,
        outbuf_overflow=sys.maxsize,  # a block that is in memory already need not go to the disk
        log_socket_errors=False,  # a client that is cut off is no fault of ours
        max_request_body_size=largest + 10**6,
        **BEHIND_A_PROXY if settings.PUBLIC else {},
    )
    for listener in listeners.values():
        listener.channel_class = spooling.Channel
    # Waitress itself never gives up on a client in the middle of an answer.
    options = {
        "TCP_NODELAY": 1,
        "TCP_NOTSENT_LOWAT": UNSENT_BYTES,
        "TCP_USER_TIMEOUT": round(settings.DOWNLOAD_STALL_SECONDS * 1000),
    }
    server.adj.socket_options = [
        (socket.IPPROTO_TCP, getattr(socket, name), value)
        for name, value in options.items()
        if hasattr(socket, name)
    ]
    return server


class HeadStarts:
    """An order in which each page begins when the one before has ended, or has had a head start.

    Python runs one thread at a time. Pages that are made side by side therefore gain nothing, and
    lose much time in handing the interpreter to each other.
    """

    def __init__(self) -> None:
        self._next_in_line = threading.Lock()
        self._has_ended = threading.Event()
        self._head_start_ends = 0.0

    @contextmanager
    def following(self) -> Iterator[None]:
        with self._next_in_line:
            self._has_ended.wait(self._head_start_ends - time.monotonic())
            self._head_start_ends = time.monotonic() + HEAD_START_SECONDS
            self._has_ended = has_ended = threading.Event()
        try:
            yield
        finally:
            has_ended.set()


class Dispatcher:
    """A WSGI application that hands each request to Django in the right pool of threads."""

    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.pages = ThreadPoolExecutor(PAGE_THREADS)
        self.downloads = ThreadPoolExecutor(DOWNLOAD_THREADS)
        self.costly = ThreadPoolExecutor(COSTLY_THREADS)
        self.order = HeadStarts()
        self.turns = turns.Turns()
        self.places = threading.Semaphore(settings.MAX_DOWNLOADS)

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        head: list[Any] = []
        try:
            reply = self._answer(environ, lambda *given: head.extend(given))
        except turns.LineFullError as error:
            refusal = _try_later("429 Too Many Requests", str(error), environ, start)
            return [] if environ["REQUEST_METHOD"] == "HEAD" else [refusal]
        if environ["REQUEST_METHOD"] == "HEAD":  # Django leaves it to the server to drop the body
            _do(self.pages, reply.close)
            start(*head)
            return []
        if getattr(reply, "streaming", False):
            return self._stream(reply, head, environ, start)
        start(*head)
        return reply  # one block, or a file that Waitress sends without a thread

    def _answer(self, environ: WSGIEnvironment, start: Callable[..., None]) -> Any:
        request = WSGIRequest(dict(environ))
        if not turns.is_costly(request):
            return _do(self.pages, self._answer_in_order, environ, start)
        with self.turns.taking(_do(self.pages, turns.visitor_of, request)):
            # The analysis form asks anew at each keystroke, and drops its earlier request.
            if environ["waitress.client_disconnected"]():
                raise ClientDisconnected
            return _do(self.costly, self.application, environ, start)

    def _answer_in_order(self, environ: WSGIEnvironment, start: StartResponse) -> Any:
        with self.order.following():
            return self.application(environ, start)

    def _stream(
        self, reply: Any, head: list[Any], environ: WSGIEnvironment, start: StartResponse
    ) -> Iterator[bytes]:
        # A clip is only read, and need not wait behind tables that are being made.
        threads = self.pages if reply.has_header("Content-Length") else self.downloads
        has_place = self.places.acquire(blocking=False)
        try:
            if not has_place:
                limit = f"The limit is {settings.MAX_DOWNLOADS} downloads at once."
                yield _try_later("503 Service Unavailable", limit, environ, start)
                return
            start(*head)
            blocks = iter(reply)
            while block := _do(threads, _gather, blocks):
                yield block
        finally:
            if has_place:
                self.places.release()
            _do(threads, reply.close)


def _try_later(status: str, message: str, environ: WSGIEnvironment, start: StartResponse) -> bytes:
    """Begin a refusal and return its body, which is a page for a browser and else plain text."""
    if wants_page(WSGIRequest(dict(environ))):
        start(status, [("Content-Type", "text/html; charset=utf-8"), TRY_LATER])
        return render_to_string("busy.html", {"message": message}).encode()
    start(status, [("Content-Type", "text/plain"), TRY_LATER])
    return f"{message}\n".encode()


def _gather(blocks: Iterator[bytes]) -> bytes:
    """Join the next blocks until there is enough to send. The result is empty at the end."""
    gathered = bytearray()
    while len(gathered) < UNSENT_BYTES and (block := next(blocks, None)) is not None:
        gathered += block
    return bytes(gathered)


def _do(threads: ThreadPoolExecutor, function: Callable[..., Any], *arguments: Any) -> Any:
    """Call the function in one of these threads, and wait for its result."""

    def work() -> Any:
        try:
            return function(*arguments)
        finally:
            close_old_connections()  # Django would do so in the thread that ends the request

    try:
        future = threads.submit(work)
    except RuntimeError as error:  # the site is stopping
        raise ClientDisconnected from error
    return future.result()
