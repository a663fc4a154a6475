"""Carries one view from the table's thread to every page that follows it, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from firmware_host.languages import Language, language
from firmware_host.web.translation import language_of

MOST_FOLLOWERS = 100
_MOST_BEHIND = 512  # views
_HEARTBEAT = 15.0  # seconds. Only a write finds a peer that has gone


class _View:
    """It is encoded on the server's thread, once for each language that it is wanted in."""

    def __init__(self, facts: object) -> None:
        self.facts, self._encoded = facts, dict[Language, bytes]()

    def json(self, spoken: Language) -> bytes:
        if spoken not in self._encoded:
            self._encoded[spoken] = spoken.json(self.facts)
        return self._encoded[spoken]


_Views = asyncio.Queue[_View | None]  # None ends the stream


class Feed:
    def __init__(self, heartbeat: float = _HEARTBEAT) -> None:
        self._latest, self._heartbeat, self._is_closed = _View({}), heartbeat, False
        self._loop: asyncio.AbstractEventLoop | None = None
        self._sent = self._latest
        self._followers: set[_Views] = set()

    @property
    def latest(self) -> bytes:
        """In English."""
        return self._latest.json(language())

    @property
    def is_followed(self) -> bool:
        return bool(self._followers)

    def publish(self, facts: object) -> None:
        """From the table's thread, which must not change them afterwards. It never waits."""
        if facts != self._latest.facts:
            self._latest = _View(facts)
            self._hand_over(self._latest)

    def close(self) -> None:
        self._is_closed = True
        self._hand_over(None)

    async def once(self, request: Request) -> Response:
        spoken = language_of(request)
        return Response(
            self._latest.json(spoken),
            headers={"content-language": spoken.code},
            media_type="application/json",
        )

    async def follow(self, request: Request, *others: "Feed") -> Response:
        """With `others`, the one stream has their views too, and ends with the first that closes."""
        feeds, views = (self, *others), _Views()
        if any(len(feed._followers) >= MOST_FOLLOWERS for feed in feeds):
            return Response(
                f"{MOST_FOLLOWERS} pages are open already. Close one.\n", 503, media_type="text/plain"
            )
        # Its place is taken before anything is awaited, or a burst would all find the same one free.
        for feed in feeds:
            feed._add(views)
        return _Stream(views, [feed._followers for feed in feeds], self._heartbeat, language_of(request))

    def _add(self, views: _Views) -> None:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            self._sent = self._latest
        self._followers.add(views)
        views.put_nowait(self._sent)
        if self._is_closed:
            views.put_nowait(None)

    def _hand_over(self, view: _View | None) -> None:
        if self._loop:
            with suppress(RuntimeError):  # the loop has ended
                self._loop.call_soon_threadsafe(self._send, view)

    def _send(self, view: _View | None) -> None:
        self._sent = view or self._sent
        for views in self._followers:
            if views.qsize() <= _MOST_BEHIND:
                views.put_nowait(view if views.qsize() < _MOST_BEHIND else None)


def change_the_language(app: Starlette, code: str) -> None:
    """On the server's thread. A stream keeps to one language, so each ends, and its page opens another."""
    if code != app.state.language:
        app.state.language = code
        for views in app.state.streams:
            views.put_nowait(None)


class _Stream(StreamingResponse):
    def __init__(
        self, views: _Views, followed: Sequence[set[_Views]], heartbeat: float, spoken: Language
    ) -> None:
        super().__init__(
            _events(views, heartbeat, spoken),
            headers={"content-language": spoken.code},
            media_type="text/event-stream",
        )
        self._views, self._followed = views, followed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"].state.streams.add(self._views)
        try:
            await super().__call__(scope, receive, send)
        finally:
            scope["app"].state.streams.remove(self._views)
            for followers in self._followed:
                followers.remove(self._views)


async def _events(views: _Views, heartbeat: float, spoken: Language) -> AsyncIterator[bytes]:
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
        yield b"data: " + view.json(spoken) + b"\n\n"
