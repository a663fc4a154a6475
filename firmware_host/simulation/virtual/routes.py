"""Joins the daemon, the seats and the page: orders come in, and frames go out."""

import random
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from queue import Empty, Full, Queue

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from firmware_host.daemon.daemon import Daemon
from firmware_host.games import GAMES, dealer_of
from firmware_host.games.dealer import Shuffle
from firmware_host.simulation.board import SimulatedBoard
from firmware_host.simulation.player import Controls
from firmware_host.simulation.virtual.frames import frame
from firmware_host.simulation.virtual.orders import Order, Sitter
from firmware_host.simulation.virtual.seats import Seats
from firmware_host.web.feed import Feed
from firmware_host.web.onlookers import Onlookers
from firmware_host.web.server import page

COMPANY: tuple[Sitter, ...] = ("person", "tipsy", "regular", "shark")  # until the page says otherwise
FRAME = 0.04  # seconds
_MOST_ORDERS = 64
_DECODER: msgspec.json.Decoder[Order] = msgspec.json.Decoder(Order)

_Endpoint = Callable[[Request], Awaitable[Response]]


class VirtualTable:
    def __init__(
        self,
        daemon: Daemon,
        board: SimulatedBoard,
        controls: Controls,
        pulses: Mapping[str, int],
        company: Sequence[Sitter],
        shuffle: Shuffle,
        rng: random.Random,
    ) -> None:
        self.seats = Seats(controls, daemon.referee, company, shuffle, rng)
        self.onlookers = Onlookers(daemon.referee, daemon.state)
        daemon.loop.outputs.append(self.onlookers)
        self.feed = Feed()
        self.orders: Queue[Order] = Queue(_MOST_ORDERS)
        self._daemon, self._board, self._pulses = daemon, board, pulses
        self._tones: list[tuple[float, int]] = []
        self._tone, self._framed_at = 0, -FRAME

    def routes(self, key: str) -> list[Route]:
        """With a `key`, only a page that was opened with it sees a hand or presses a button."""

        def guarded(endpoint: _Endpoint) -> _Endpoint:
            async def answer(request: Request) -> Response:
                if secrets.compare_digest(request.query_params.get("key", "").encode(), key.encode()):
                    return await endpoint(request)
                return PlainTextResponse("Open the whole address that `liars-table play` printed.\n", 403)

            return answer

        rules = [{"title": game.title, "rules": dealer_of(name).rules} for name, game in GAMES.items()]
        return [
            Route("/api/rules", lambda _: JSONResponse(rules)),
            page("/", "play.html"),
            Route("/api/table", guarded(self.feed.follow)),
            Route("/api/orders", guarded(self._order), methods=["POST"]),
            *self.onlookers.routes(),
        ]

    def go_on(self) -> float:
        """After every turn of the daemon, since a note of the buzzer can be shorter than a frame.

        Returns the seconds until it must be called again.
        """
        now = self._daemon.loop.clock()
        if self._tone != (tone := self._board.tone):
            self._tone = tone
            self._tones.append((round(now, 3), tone))
        try:
            while True:
                self.seats.take(self.orders.get_nowait(), now)
        except Empty:
            self.seats.go_on(now)
        if now - self._framed_at >= FRAME:
            shown = frame(self.seats, self._board, self.onlookers.view, self._pulses)
            self.feed.publish(msgspec.json.encode({**shown, "tones": self._tones}))
            self._tones, self._framed_at = [], now
        return FRAME / 2

    async def _order(self, request: Request) -> Response:
        try:
            self.orders.put_nowait(_DECODER.decode(await request.body()))
        except (ValueError, msgspec.DecodeError, ClientDisconnect) as error:
            return PlainTextResponse(f"That is no order that the table knows: {error}.\n", 400)
        except Full:
            return PlainTextResponse("Too many orders at once. Slow down.\n", 429)
        return Response(status_code=204)
