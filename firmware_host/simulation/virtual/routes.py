"""Joins the daemon, the seats and the page: orders come in, and frames go out."""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, Full, Queue

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from engine.phrases import _
from firmware_host.daemon.daemon import Daemon
from firmware_host.games.dealer import Shuffle
from firmware_host.languages import language
from firmware_host.model.cues import Display, Tell, Undone
from firmware_host.model.inputs import TakeBack
from firmware_host.outputs.output import Listener
from firmware_host.outputs.parts import Oleds
from firmware_host.simulation.board import SimulatedBoard
from firmware_host.simulation.player import Controls
from firmware_host.simulation.virtual.frames import frame, on_a_phone
from firmware_host.simulation.virtual.orders import AtASeat, Order, Put, Say, Sitter, Unsay
from firmware_host.simulation.virtual.seats import Seats
from firmware_host.web.admission import Admission, bearer
from firmware_host.web.answers import Refuse, body_of
from firmware_host.web.feed import Feed
from firmware_host.web.onlookers import Onlookers
from firmware_host.web.seats import PhoneSeats
from firmware_host.web.server import Closes
from firmware_host.web.table_thread import TableThread
from firmware_host.web.translation import language_of, page

COMPANY: tuple[Sitter, ...] = ("person", "tipsy", "regular", "shark")  # until the page says otherwise
FRAME = 0.04  # seconds
_MOST_ORDERS = 64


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
        daemon.loop.outputs += self.onlookers, Listener(self._hear)
        self._phones: PhoneSeats | None = None
        self._thread: TableThread | None = None
        self._undone = False
        self.feed = Feed()
        self.orders: Queue[tuple[Order, bool]] = Queue(_MOST_ORDERS)  # each with whether a phone gave it
        self._daemon, self._board, self._pulses = daemon, board, pulses
        self._tones: list[tuple[float, int]] = []
        self._tone, self._framed_at = 0, -FRAME
        # The emulated screens are drawn in the language of the page that last came to look at them.
        self._language, self._screens = daemon.config.language, daemon.config.languages
        at = daemon.loop.outputs.index(daemon.oleds)
        daemon.loop.outputs[at] = daemon.oleds = Oleds(daemon.board, self._screens)

    def let_phones_in(self, admission: Admission) -> None:
        self._thread = TableThread(self._daemon.loop)
        self._phones = phones = PhoneSeats(
            self._daemon.referee, self._thread, admission, self._daemon.config.languages
        )
        phones.extras, phones.on_offer = partial(on_a_phone, self.seats), lambda: self.seats.for_phones
        self._daemon.loop.outputs.append(phones)

    @property
    def feeds(self) -> list[Closes]:
        return [each for each in (self.feed, self.onlookers.feed, self._phones, self._thread) if each]

    def routes(self, admission: Admission | None = None) -> list[Route]:
        """With `admission`, the shared screen needs the owner's key."""

        def let_in(request: Request) -> None:
            if admission:
                admission.require("owner", request.query_params.get("key", ""), request)

        async def follow(request: Request) -> Response:
            let_in(request)
            self._language = language_of(request).code
            return await self.feed.follow(request)

        async def order(request: Request) -> Response:
            seat = self._phones.seat_of(request) if self._phones and bearer(request) else None
            if seat is None:
                let_in(request)
            return self._take(await body_of(request, Order), seat)

        return [
            page("/", "play.html"),
            Route("/api/table", follow),
            Route("/api/orders", order, methods=["POST"]),
            *self.onlookers.routes(),
            *(self._phones.routes() if self._phones else [self.onlookers.without_phones()]),
        ]

    def go_on(self) -> float:
        """After every turn of the daemon, since a note of the buzzer can be shorter than a frame.

        Returns the seconds until it must be called again.
        """
        now = self._daemon.loop.clock()
        if self._tone != (tone := self._board.tone):
            self._tone = tone
            self._tones.append((round(now, 3), tone))
        has_work = self._thread is not None and self._thread.work() is not None
        self._take_the_house_back_too()
        self._follow_the_language()
        with suppress(Empty):
            while True:
                order, phone = self.orders.get_nowait()
                # Here, since a seat may change hands while an order waits.
                if (
                    not isinstance(order, AtASeat)
                    or (order.seat in self._daemon.referee.table().phones) == phone
                ):
                    self.seats.take(order, now)
        self.seats.go_on(now)
        if now - self._framed_at >= FRAME:
            shown = frame(
                self.seats, self._board, self.onlookers.view, self._pulses, language(self._screens[1])
            )
            self.feed.publish({**shown, "tones": self._tones})
            self._tones, self._framed_at = [], now
            if self._phones:
                self._phones.publish()
        return 0 if has_work else FRAME / 2

    def _follow_the_language(self) -> None:
        if self._screens[1] != (wanted := self._language):
            self._screens.update(dict.fromkeys(self._screens, wanted))
            self._daemon.oleds.play([Display(self._daemon.referee.seat(seat).view) for seat in self._screens])

    def _take_the_house_back_too(self) -> None:
        """Or it would make the same move again, before a lone player could go back to their own."""
        while self._undone and len(self.seats.people) == 1 and self.seats.waits_for_the_house:
            self._undone = False
            self._daemon.loop.handle(TakeBack())
        self._undone = False

    def _hear(self, tell: Tell) -> None:
        if tell.words:
            self._undone = isinstance(tell.event, Undone)

    def _take(self, order: Order, phones_seat: int | None) -> Response:
        if phones_seat and not (isinstance(order, Put | Say | Unsay) and order.seat == phones_seat):
            raise Refuse(409, "A phone handles its own cards, and nothing else")
        try:
            self.orders.put_nowait((order, phones_seat is not None))
        except Full:
            raise Refuse(429, _("Too many orders at once. Slow down")) from None
        return Response(status_code=204)
