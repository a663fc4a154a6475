"""Carries one view from the table's thread to every page that follows it, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

MOST_FOLLOWERS = 100
_MOST_BEHIND = 512  # views
_HEARTBEAT = 15.0  # seconds. Only a write finds a peer that has gone


class Feed:
    def __init__(self) -> None:
        self.latest = b"{}"
        self._loop: asyncio.AbstractEventLoop | None = None
        self._sent = self.latest
        self._followers: set[asyncio.Queue[bytes | None]] = set()

    def publish(self, view: bytes) -> None:
        """From the table's thread. It never waits."""
        if view != self.latest:
            self.latest = view
            self._hand_over(view)

    def close(self) -> None:
        self._hand_over(None)

    async def once(self, _: Request) -> Response:
        return Response(self.latest, media_type="application/json")

    async def follow(self, _: Request) -> Response:
        if len(self._followers) >= MOST_FOLLOWERS:
            return Response(
                f"{MOST_FOLLOWERS} pages are open already. Close one.\n", 503, media_type="text/plain"
            )
        return StreamingResponse(self._events(), media_type="text/event-stream")

    def _hand_over(self, view: bytes | None) -> None:
        if self._loop:
            with suppress(RuntimeError):  # the loop has ended
                self._loop.call_soon_threadsafe(self._send, view)

    def _send(self, view: bytes | None) -> None:
        self._sent = view or self._sent
        for queue in list(self._followers):
            keeps_up = queue.qsize() < _MOST_BEHIND
            queue.put_nowait(view if keeps_up else None)
            if not keeps_up:
                self._followers.remove(queue)

    async def _events(self) -> AsyncIterator[bytes]:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            self._sent = self.latest
        queue = asyncio.Queue[bytes | None]()
        queue.put_nowait(self._sent)
        self._followers.add(queue)
        try:
            yield b"retry: 2000\n\n"
            while True:
                try:
                    async with asyncio.timeout(_HEARTBEAT):
                        view = await queue.get()
                except TimeoutError:
                    yield b":\n\n"
                    continue
                if view is None:
                    return
                yield b"data: " + view + b"\n\n"
        finally:
            self._followers.discard(queue)
