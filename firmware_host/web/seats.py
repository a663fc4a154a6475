"""The phones' routes. A token stands for one seat: it is sent that seat's view, and acts for it alone."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from engine.phrases import _
from engine.seats import MOST_SEATS
from firmware_host.config import LONGEST_NAME
from firmware_host.daemon.console_lines import read_command
from firmware_host.games import on_a_phone
from firmware_host.model.cues import Cue
from firmware_host.model.inputs import (
    Filled,
    Gesture,
    GivenUp,
    Heard,
    Lay,
    Named,
    Nonsense,
    Offered,
    Picked,
    SeatWanted,
    Touch,
    Touched,
    TypedBid,
)
from firmware_host.outputs.output import Output
from firmware_host.outputs.qr import qr_rows
from firmware_host.referee import Referee
from firmware_host.text import printable
from firmware_host.web.admission import Admission, bearer, is_on_this_machine
from firmware_host.web.answers import Refuse, answer, body_of
from firmware_host.web.feed import Feed
from firmware_host.web.invitations import OtherCode, invitation
from firmware_host.web.keys import address_with, digest, new_token
from firmware_host.web.reach import Way
from firmware_host.web.seat_view import seat_view
from firmware_host.web.table_thread import TableThread
from firmware_host.web.translation import language_of, page

_HEARTBEAT = 2.0  # seconds, so that a page soon knows that it is out of touch
_TELL_EVERY = 1.0  # seconds at the least, so that a flood of requests is no work for the table's thread
_COMMANDS = ("press", "hold", "menu", "bid", "show", "play")

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]


class ListedSeat(Struct, frozen=True):
    seat: int
    name: str
    named: bool
    phone: bool
    house: bool
    in_touch: bool
    free: bool
    panel: bool


class SeatList(Struct, frozen=True):
    seats: Sequence[ListedSeat]
    in_play: bool


class GivenSeat(Struct, frozen=True):
    seat: int
    token: str


class _Joining(Struct):
    key: str = ""
    name: Name = ""


class _Seen(Struct, kw_only=True):
    seen: str | None = None


class _Command(_Seen):
    command: str


class _Pick(_Seen):
    option: str


class _Fill(_Seen):
    values: dict[str, str | int | bool]
    made: bool = False


_Meaning = Callable[[Any, int], Touched]  # of a request's body, from a seat


def one_line(name: str) -> str:
    """Raises Refuse."""
    if printable(name := " ".join(name.split())) != name:
        raise Refuse(400, _("A name is one line of plain text"))
    return name


def command_of(seat: int, line: str) -> Gesture | TypedBid | Lay:
    """A line of the console, less the seat. Raises Refuse."""
    verb, *words = line.split() or [""]
    if verb.lower() not in _COMMANDS:
        raise Refuse(409, f"A phone's commands are {', '.join(_COMMANDS)}")
    # The seat is put in afterwards, so that no wording can name another.
    command = read_command(" ".join((verb, "1", *words)).encode(), seats=1)
    if not isinstance(command, Gesture | TypedBid | Lay):
        assert isinstance(command, Nonsense)
        raise Refuse(409, command.reason.replace(" SEAT", ""))
    return replace(command, seat=seat)


class PhoneSeats(Output):
    def __init__(
        self, referee: Referee, table_thread: TableThread, admission: Admission, languages: Mapping[int, str]
    ) -> None:
        self._referee, self._thread, self._admission = referee, table_thread, admission
        self._languages = languages
        # By their tokens' digests. It is replaced whole, since the server's thread reads it.
        self._phones: Mapping[str, tuple[int, Feed]] = {}
        self._waiting = frozenset[str]()  # those that have asked for a seat, and may yet be given it
        self._published: object = None
        self._told_at: dict[int, float] = {}  # by seat, when the referee was told that its phone is in touch
        self.publish()

    def routes(self) -> list[Route]:
        def touch(path: str, shape: type, meaning: _Meaning) -> Route:
            return Route(f"/api/seat{path}", partial(self._touch, shape, meaning), methods=["POST"])

        return [
            page("/join", "phone.html"),
            Route("/api/invitation", self._invitation),
            Route("/api/seats", self._seats),
            Route("/api/seats/{number}", self._join, methods=["POST"]),
            Route("/api/seat", self._view),
            Route("/api/seat/stream", self._follow),
            Route("/api/seat", self._leave, methods=["DELETE"]),
            touch("", _Command, lambda body, seat: command_of(seat, body.command)),
            touch("/pick", _Pick, lambda body, _seat: Picked(body.option)),
            touch("/form", _Fill, lambda body, _seat: Filled(body.values, body.made)),
            touch("/offer", Offered, lambda body, _seat: body),
            touch("/name", _Joining, lambda body, _seat: Named(one_line(body.name))),
        ]

    def play(self, cues: Sequence[Cue]) -> None:
        table = self._referee.table()
        if cues or self._published != (table.phase, table.phones, table.phones_waiting):
            self.publish()

    def publish(self) -> None:
        table, known, phones = self._referee.table(), self._phones, {}
        seen_by_all = self._referee.onlookers() if table.phones else None
        for seat, phone in table.phones.items():
            assert seen_by_all
            phones[phone] = _seat, feed = known.get(phone) or (seat, Feed(_HEARTBEAT))
            feed.publish(seat_view(self._referee, seat, seen_by_all))
        self._phones, self._published = phones, (table.phase, table.phones, table.phones_waiting)
        self._waiting = table.phones_waiting
        if table.names.keys() - {*table.free, *table.house, *table.phones}:  # somebody is at a panel
            self._admission.lookout.somebody_plays()
        for phone in known.keys() - phones.keys():
            known[phone][1].close()

    def close(self) -> None:
        for _seat, feed in self._phones.values():
            feed.close()

    def seat_list(self) -> list[ListedSeat]:
        table = self._referee.table()
        return [
            ListedSeat(
                seat,
                name,
                named=name != f"Seat {seat}",
                phone=seat in table.phones,
                house=seat in table.house,
                in_touch=seat in table.phones.keys() - table.silent,
                free=seat in table.free,
                panel=seat not in table.without_a_panel,
            )
            for seat, name in table.names.items()
            if table.takes_phones or seat not in table.empty_sockets
        ]

    def _seat_of(self, request: Request) -> int:
        seat = self._phone_with(bearer(request))[0]
        request.state.language = self._languages[seat]
        return seat

    def _feeds_of(self, request: Request) -> list[Feed]:
        """A shared screen gives all its tokens at once. It has the table's language, and not one seat's."""
        phones = [self._phone_with(token) for token in bearer(request).split(",", MOST_SEATS - 1)]
        if len(phones) == 1:
            request.state.language = self._languages[phones[0][0]]
        return list(dict(phones).values())

    def _phone_with(self, token: str) -> tuple[int, Feed]:
        """The table hears that it is in touch. Raises Refuse."""
        asking = (phone := digest(token)) in self._waiting  # first, since it is cleared last
        if found := self._phones.get(phone):
            seat, now = found[0], time.monotonic()
            self._admission.lookout.somebody_plays()
            if now - self._told_at.get(seat, -math.inf) >= _TELL_EVERY:
                self._told_at[seat] = now
                self._thread.tell(Heard(phone))
            return found
        headers = {"www-authenticate": "Bearer", **({"retry-after": "1"} if asking else {})}
        raise Refuse(
            401, _("Another seat has yet to agree") if asking else _("This phone has no seat"), headers
        )

    async def _invitation(self, request: Request) -> Response:
        if not (is_on_this_machine(request) or digest(bearer(request)) in self._phones):
            if not bearer(request):
                return answer(None)
            self._admission.require("join", bearer(request), request)
        keys, lookout = self._admission.keys, self._admission.lookout
        reach, advice = lookout.reach, lookout.advice()

        def code_for(way: Way) -> OtherCode:
            return OtherCode(way.interface, address := address_with(keys, "join", way.host), qr_rows(address))

        # What looks like a VPN is offered only once the likely addresses have brought nobody.
        others = [*map(code_for, reach.others + (reach.vpns if advice and advice.nobody_came else ()))]
        host = reach.host
        # A seated phone invites its neighbours to the address that it has come by itself.
        if not is_on_this_machine(request) and digest(bearer(request)) in self._phones:
            host = next((way.host for way in reach.others if way.host == request.scope["server"][0]), host)
        found = invitation(keys, "join", lookout, host)
        others = [other for other in others if other.address != found.address]
        return answer(replace(found, others=others, advice=advice), spoken=language_of(request))

    async def _seats(self, request: Request) -> Response:
        self._admission.require("join", bearer(request), request)
        seats = await self._thread.run(lambda: SeatList(self.seat_list(), self._referee.table().in_play))
        return answer(seats, spoken=language_of(request))

    async def _join(self, request: Request) -> Response:
        joining: _Joining = await body_of(request, _Joining)
        self._admission.require("join", joining.key, request)
        number, name, token, keys = (
            request.path_params["number"],
            one_line(joining.name),
            new_token(bearer(request)),
            self._admission.keys,
        )

        def join() -> Response:
            seats = {str(seat): seat for seat in self._referee.table().names}
            if keys.join != self._admission.keys.join:
                raise Refuse(403, _("The key has just been changed. Scan the new code"))
            if number not in seats:
                raise Refuse(409, _("There is no such seat. The seats are 1 to {last}", last=len(seats)))
            self._thread.hand(SeatWanted(seats[number], digest(token), name))
            self.publish()
            self._admission.lookout.seat_taken()
            at_once = digest(token) in self._phones and not self._referee.table().in_play
            return answer(GivenSeat(seats[number], token), 200 if at_once else 202)

        return await self._thread.run(join)

    async def _view(self, request: Request) -> Response:
        return await self._feeds_of(request)[0].once(request)

    async def _follow(self, request: Request) -> Response:
        first, *others = self._feeds_of(request)
        return await first.follow(request, *others)

    async def _touch(self, shape: type, meaning: _Meaning, request: Request) -> Response:
        seat = self._seat_of(request)
        body: object = await body_of(request, shape)
        seen = body.seen if isinstance(body, _Seen) else None
        return await self._thread.run(partial(self._hand_over, request, meaning(body, seat), seen))

    async def _leave(self, request: Request) -> Response:
        self._seat_of(request)
        return await self._thread.run(partial(self._hand_over, request, GivenUp(), None))

    def _hand_over(self, request: Request, what: Touched, seen: str | None) -> Response:
        seat = self._seat_of(request)  # again, since it may have lost the seat while it waited
        game = self._referee.seat(seat).in_game
        if isinstance(what, TypedBid) and game and game.progress.draft:
            what = replace(what, seat=on_a_phone(game.game.name).bidder(seat, game.progress.draft))
        try:
            self._thread.hand(Touch(seat, what, seen))
        finally:
            self.publish()
        return answer({"ok": True})
