"""Carries one view from the table's thread to every page that follows it, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

MOST_FOLLOWERS = 100
_MOST_BEHIND = 512  # views
_HEARTBEAT = 15.0  # seconds. Only a write finds a peer that has gone

_Views = asyncio.Queue[bytes | None]  # None ends the stream


class Feed:
    def __init__(self, heartbeat: float = _HEARTBEAT) -> None:
        self.latest, self._heartbeat, self._is_closed = b"{}", heartbeat, False
        self._loop: asyncio.AbstractEventLoop | None = None
        self._sent = self.latest
        self._followers: set[_Views] = set()

    @property
    def is_followed(self) -> bool:
        return bool(self._followers)

    def publish(self, view: bytes) -> None:
        """From the table's thread. It never waits."""
        if view != self.latest:
            self.latest = view
            self._hand_over(view)

    def close(self) -> None:
        self._is_closed = True
        self._hand_over(None)

    async def once(self, _: Request) -> Response:
        return Response(self.latest, media_type="application/json")

    async def follow(self, _: Request) -> Response:
        if len(self._followers) >= MOST_FOLLOWERS:
            return Response(
                f"{MOST_FOLLOWERS} pages are open already. Close one.\n", 503, media_type="text/plain"
            )
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            self._sent = self.latest
        # Its place is taken before anything is awaited, or a burst would all find the same one free.
        self._followers.add(views := _Views())
        views.put_nowait(self._sent)
        if self._is_closed:
            views.put_nowait(None)
        return _Stream(views, self._followers, self._heartbeat)

    def _hand_over(self, view: bytes | None) -> None:
        if self._loop:
            with suppress(RuntimeError):  # the loop has ended
                self._loop.call_soon_threadsafe(self._send, view)

    def _send(self, view: bytes | None) -> None:
        self._sent = view or self._sent
        for views in self._followers:
            if views.qsize() <= _MOST_BEHIND:
                views.put_nowait(view if views.qsize() < _MOST_BEHIND else None)


class _Stream(StreamingResponse):
    def __init__(self, views: _Views, followers: set[_Views], heartbeat: float) -> None:
        super().__init__(_events(views, heartbeat), media_type="text/event-stream")
        self._views, self._followers = views, followers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._followers.remove(self._views)


async def _events(views: _Views, heartbeat: float) -> AsyncIterator[bytes]:
    yield b"retry: 2000\n\n"
    while True:
        try:
            async with asyncio.timeout(heartbeat):
                view = await views.get()
        except TimeoutError:
            yield b":\n\n"
            continue
        if view is None:
            return
        yield b"data: " + view + b"\n\n"
