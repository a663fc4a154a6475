"""uvicorn on a thread, with limits that no client can stretch."""

import asyncio
import errno
import logging
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Protocol

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from firmware_host.languages import ENGLISH
from firmware_host.platforms import this_system
from firmware_host.platforms.host import host_name
from firmware_host.web.answers import Refuse, refused
from firmware_host.web.lookout import Lookout
from firmware_host.web.ports import MOST_CONNECTIONS
from firmware_host.web.request_guard import LONGEST_HEAD, RequestGuard
from firmware_host.web.translation import STATIC, words

log = logging.getLogger(__name__)

SLOW_UPLOAD = "slow upload"  # set in a request's scope by a route that keeps its own time
_MOST_UNSENT = 16_384  # bytes. The kernel's own buffer would hide a stalled client for megabytes
# In seconds.
_TO_ASK, _TO_READ, _TO_ANSWER_AT_ALL = 10.0, 5.0, 30
_CLOSING_TIME = 1
# Safari loses a POST that it sends just as the server closes the connection, so the browser must close first.
# An iPhone is reported to do that after 30 s.
_TO_ASK_AGAIN = 120


class Closes(Protocol):
    def close(self) -> None: ...


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()
    return f"http://{host_name() + '.local' if host == '0.0.0.0' else host}:{port}/"


@contextmanager
def serving(
    listener: socket.socket,
    routes: Sequence[BaseRoute],
    feeds: Sequence[Closes],
    language: str = ENGLISH,
    lookout: Lookout | None = None,
) -> Iterator[None]:
    """`feeds` are closed first, since the server waits for every request that is still being answered."""
    this_system.mend_media_types()
    routes = [*routes, Route("/api/words", words), Mount("/static", StaticFiles(directory=STATIC))]
    app = Starlette(routes=routes, exception_handlers={Refuse: refused})
    app.state.language, app.state.streams = language, set()
    config = uvicorn.Config(
        RequestGuard(_compressed(app), listener.getsockname()[0] == "0.0.0.0", lookout or Lookout()),
        http=_Connection,
        ws="none",
        lifespan="off",
        log_config=None,
        log_level=logging.ERROR,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        date_header=False,  # a Pi does not know it
        backlog=MOST_CONNECTIONS,
        timeout_keep_alive=_TO_ASK_AGAIN,
        h11_max_incomplete_event_size=LONGEST_HEAD,
    )
    config.load()
    server = uvicorn.Server(config)

    def serve() -> None:
        # Windows' usual loop logs every reset connection, and stops listening if one is reset as it comes.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(_unless_it_hung_up)
            runner.run(server.serve([listener]))

    # The socket listens already, so a request that comes before the thread is up only waits.
    thread = threading.Thread(target=serve, name="pages", daemon=True)
    thread.start()
    try:
        yield
    finally:
        for feed in feeds:
            feed.close()
        server.should_exit = True
        thread.join(_CLOSING_TIME)


def _unless_it_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, accepting a connection fails if its client has reset it already."""
    error = context.get("exception")
    if not (isinstance(error, OSError) and error.errno in (errno.ECONNRESET, errno.ENOTCONN)):
        loop.default_exception_handler(context)


def _compressed(app: ASGIApp) -> ASGIApp:
    """Starlette leaves event streams alone. What a key or a token asks for is left too: it is small or a
    download, and its compressed length would depend on its secrets. A range counts the file's own bytes."""
    compressing = GZipMiddleware(app, compresslevel=6)

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        is_public = scope["method"] == "GET" and not {"authorization", "range"} & set(Headers(scope=scope))
        await (compressing if is_public else app)(scope, receive, send)

    return answer


class _Connection(H11Protocol):
    """uvicorn by itself waits for ever on a client that neither asks nor reads."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > MOST_CONNECTIONS and not self._take_an_idle_place():
            transport.abort()
            return
        with suppress(OSError):
            line = transport.get_extra_info("socket")
            # asyncio leaves this out for our listener, so a body would wait 40 ms for its headers' ACK.
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if hasattr(socket, "TCP_NOTSENT_LOWAT"):  # unlike a small buffer, it does not slow a download
                line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _MOST_UNSENT)
            else:
                line.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _MOST_UNSENT)
            if hasattr(socket, "TCP_USER_TIMEOUT"):  # elsewhere the system's own patience applies
                line.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _TO_ANSWER_AT_ALL * 1000)
        transport.set_write_buffer_limits(0)
        self._drop_if_silent()

    def _take_an_idle_place(self) -> bool:
        """That of the connection which has waited longest for its next request."""
        ours = (each for each in self.connections if isinstance(each, _Connection))
        idle = {each: timer.when() for each in ours if (timer := each.timeout_keep_alive_task)}
        if idle:
            longest = min(idle, key=idle.__getitem__)
            self.connections.discard(longest)
            longest.transport.abort()
        return bool(idle)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._deadline = self.loop.call_later(_TO_READ, self._drop_the_slow)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._deadline:
            self._deadline.cancel()

    def _drop_the_slow(self) -> None:
        if self in self.connections:
            log.info("A page that had stopped reading is dropped.")
            # Without this the kernel would go on offering it what is left.
            self.transport.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_LINGER, this_system.RESET
            )
            self.transport.abort()

    def _drop_if_silent(self, last: object = "none yet") -> None:
        if self not in self.connections:
            return
        has_asked = self.cycle and (not self.cycle.more_body or SLOW_UPLOAD in self.cycle.scope)
        answering = has_asked and not self.cycle.response_complete
        is_between_requests = self.timeout_keep_alive_task is not None
        if self.cycle is last and not answering and not is_between_requests:
            self.transport.abort()
        else:
            self.loop.call_later(_TO_ASK, self._drop_if_silent, self.cycle)
