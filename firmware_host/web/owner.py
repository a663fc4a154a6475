"""The owner's page: the parts, the decks, the seats and the settings. Every route needs the owner's key."""

import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from engine.seats import MOST_SEATS
from engine.shapes import Malformed
from firmware_host.cards.stored_decks import summary
from firmware_host.config import ChallengeWait, OwnersChoices, TurnTimer
from firmware_host.daemon.daemon import RESTORED, Daemon
from firmware_host.languages import ENGLISH, LANGUAGES
from firmware_host.model.inputs import OWNER, EndGame, GivenUp, Named, OwnersOrder, Picked, ShutDown, Touch
from firmware_host.model.view import Code
from firmware_host.storage.new_key import new_key
from firmware_host.web.admission import Admission, bearer
from firmware_host.web.answers import Refuse, answer, body_of
from firmware_host.web.feed import change_the_language
from firmware_host.web.invitations import Invitation, invitation
from firmware_host.web.menu_view import menu_view
from firmware_host.web.owner_broker import OwnersBroker
from firmware_host.web.owner_checks import Doctor, OwnersChecks
from firmware_host.web.owner_files import OwnersFiles, require_no_game
from firmware_host.web.owner_prints import Makers, OwnersPrints
from firmware_host.web.owner_voice import OwnersVoice
from firmware_host.web.owner_wifi import OwnersWifi, WifiView
from firmware_host.web.owners_view import (
    Outcome,
    OwnersView,
    PreferencesView,
    VoiceView,
    broker_view,
    house_rules,
    saved,
    without_commands,
)
from firmware_host.web.request_guard import UPLOADS
from firmware_host.web.seats import Name, PhoneSeats, command_of, one_line
from firmware_host.web.table_thread import TableThread
from firmware_host.web.translation import page

_Endpoint = Callable[[Request], Awaitable[Response]]


class _Order(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class _Pick(_Order, frozen=True, tag="pick"):
    option: str
    seen: str | None = None


class _Press(_Order, frozen=True, tag="press"):
    command: str
    seen: str | None = None


class _Rename(_Order, frozen=True, tag="name"):
    seat: int
    name: Name


class _Free(_Order, frozen=True, tag="free"):
    seat: int


class _Prefer(_Order, frozen=True, tag="prefer"):
    mute: bool | None = None
    family: bool | None = None
    turn_timer: TurnTimer | None = None


class _Arrange(_Order, frozen=True, tag="arrange"):
    """With nothing in it, the table goes back to its config."""

    seats: Annotated[int, Meta(ge=0, le=MOST_SEATS)] = 0
    challenge_wait: ChallengeWait | None = None
    rules: dict[str, dict[str, Any]] = {}
    language: str | None = None


class _NewKey(_Order, frozen=True, tag="new-key"):
    code: Code


class _Stop(_Order, frozen=True, tag="stop"):
    what: Literal["game", "table"]


_Orders = _Pick | _Press | _Rename | _Free | _Prefer | _Arrange | _NewKey | _Stop


class Owner:
    def __init__(
        self,
        daemon: Daemon,
        table_thread: TableThread,
        admission: Admission,
        seats: PhoneSeats,
        doctor: Callable[[], Doctor],
        makers: Callable[[], Makers],
    ) -> None:
        """`doctor` loads it, which takes a Pi Zero too long for the table's thread."""
        self._daemon, self._referee, self._thread = daemon, daemon.referee, table_thread
        self._admission, self._seats, self._doctor = admission, seats, doctor
        self._wifi = daemon.wifi and OwnersWifi(daemon.wifi, table_thread, admission)
        self._prints = OwnersPrints(daemon, table_thread, makers)
        self._run = secrets.token_hex(4)

    def routes(self) -> list[Route]:
        def route(path: str, endpoint: _Endpoint, method: str = "GET") -> Route:
            async def guarded(request: Request) -> Response:
                request.state.language = ENGLISH
                self._admission.require("owner", bearer(request), request)
                return await endpoint(request)

            return Route(f"/api/owner{path}", guarded, methods=[method])

        files, wifi = OwnersFiles(self._daemon, self._thread, self._admission), self._wifi
        checks = OwnersChecks(self._daemon, self._thread, self._doctor)
        voice, broker = OwnersVoice(self._daemon, self._thread), OwnersBroker(self._daemon, self._thread)
        return [
            page("/owner", "owner.html"),
            route("", self._view),
            route("/system", self._system),
            route("/orders", self._order, "POST"),
            route("/checks", checks.look),
            route("/checks", checks.begin, "POST"),
            route("/checks/answer", checks.answer, "POST"),
            route("/checks/stop", checks.stop, "POST"),
            route("/report", checks.report),
            route("/voice", voice.offer),
            route("/voice", voice.choose, "POST"),
            route("/voice/test", voice.say_a_line, "POST"),
            route("/broker", broker.choose, "POST"),
            route("/broker", broker.go_back, "DELETE"),
            route("/cards", files.export_cards),
            route("/cards", files.import_cards, "POST"),
            route("/print/{what}/{paper}", self._prints.pdf),
            route("/backup", files.back_up),
            route("/may-restore", files.may_restore, "POST"),
            route("/restore", files.restore, "POST"),
            *([route("/wifi", wifi.order, "POST"), route("/countries", wifi.countries)] if wifi else ()),
        ]

    async def _view(self, _: Request) -> Response:
        wifi = await run_in_threadpool(self._wifi.view) if self._wifi else None
        doctor = await run_in_threadpool(self._doctor)
        return answer(
            await self._thread.run(partial(self._look, await self._invitation("join"), wifi, doctor))
        )

    async def _system(self, _: Request) -> Response:
        return answer(await run_in_threadpool(lambda: self._doctor().system()))

    async def _order(self, request: Request) -> Response:
        order: _Orders = await body_of(request, _Orders)
        outcome = await self._thread.run(partial(self._obey, order))
        change_the_language(request.app, self._daemon.config.language)
        if isinstance(order, _NewKey):
            outcome = replace(outcome, invitation=await self._invitation(order.code))
        return answer(outcome)

    async def _invitation(self, code: Code) -> Invitation:
        return await run_in_threadpool(invitation, self._admission.keys, code, self._admission.lookout)

    def _look(self, invitation: Invitation, wifi: WifiView | None, doctor: Doctor) -> OwnersView:
        table, daemon, mine = self._referee.table(), self._daemon, self._referee.phone(OWNER)
        setup, chosen = table.setup, table.preferences
        timer = setup.turn_timer if chosen.turn_timer is None else chosen.turn_timer
        restore = Outcome(ok=daemon.news.startswith(RESTORED), news=without_commands(daemon.news))
        return OwnersView(
            run=self._run,
            restore=restore if daemon.news else None,
            unsaved=bool(daemon.unsaved()),
            in_play=table.in_play or table.held,
            parts=doctor.parts(),
            checks=doctor.checks(),
            is_being_checked=table.is_being_checked,
            has_been_checked=daemon.checkup is not None,
            voice=VoiceView(daemon.config.voice, daemon.config.speaker, doctor.voice()),
            broker=broker_view(daemon, doctor.broker()),
            decks=[summary(table.decks, deck) for deck in table.decks.listed()],
            largest_card_list=UPLOADS["/api/owner/cards"] << 20,
            menu=menu_view(mine, for_the_owner=True),
            seen=mine.seen,
            seats=self._seats.seat_list(),
            has_sockets=setup.has_sockets,
            seat_counts=list(range(len(daemon.as_configured.seats), MOST_SEATS + 1)),
            language=daemon.config.language,
            languages=dict(LANGUAGES),
            challenge_wait=setup.challenge_wait,
            games=[house_rules(setup.offer(game)) for game in setup.games.values()],
            preferences=PreferencesView(mute=chosen.mute, family=chosen.family, turn_timer=timer),
            invitation=invitation,
            wifi=wifi,
        )

    def _obey(self, order: _Orders) -> Outcome:
        table, hand = self._referee.table(), self._thread.hand
        if not isinstance(order, _Pick | _Press) and order != _Stop("game"):
            require_no_game(table, held_too=isinstance(order, _Arrange) and order.seats < len(table.names))
        if isinstance(order, _Rename | _Free) and order.seat not in table.names:
            raise Refuse(409, "There is no such seat")
        outcome = Outcome(ok=True)
        match order:
            case _Pick(option, seen):
                hand(Touch(OWNER, Picked(option), seen))
            case _Press(command, seen) if command.startswith(("press", "hold")):
                hand(Touch(OWNER, command_of(OWNER, command), seen))
            case _Rename(seat, name):
                hand(Touch(seat, Named(one_line(name))))
            case _Free(seat):
                hand(Touch(seat, GivenUp()))
            case _Prefer():
                given = {name: value for name, value in asdict(order).items() if value is not None}
                hand(OwnersOrder(replace(table.preferences, **given)))
            case _Arrange():
                outcome = self._arrange(order)
            case _NewKey(code):
                outcome = Outcome(ok=True, key=self._new_key(code))
            case _Stop(what):
                hand(OwnersOrder(EndGame() if what == "game" else ShutDown()))
            case _:
                raise Refuse(409, "The owner's page makes no moves")
        self._seats.publish()
        return outcome

    def _arrange(self, order: _Arrange) -> Outcome:
        """The lobby forgets the last game's options, whatever is new."""
        table, daemon = self._referee.table(), self._daemon
        if order.language not in (None, *LANGUAGES):
            raise Refuse(400, f"The table does not speak that language. It has {', '.join(LANGUAGES)}")
        kept = daemon.settings.owners_choices()
        rules = order.seats, order.challenge_wait, order.rules, table.games_begun, order.language
        choices = OwnersChoices(*rules, voice=kept.voice, broker=kept.broker)
        setup = daemon.as_configured.with_the(choices).setup()
        try:
            offers = [setup.offer(setup.games[name]) for name in order.rules]
        except (Malformed, KeyError) as error:
            raise Refuse(400, f"Those are not rules that the table knows: {error}") from None
        for seat in table.phones.keys() - setup.names.keys():
            self._thread.hand(Touch(seat, GivenUp()))
        daemon.arrange(choices)
        warnings = list((outcome := saved(daemon)).warnings)
        if self._referee.table().house and any(offer != offer.for_the_house for offer in offers):
            warnings.append("While the house has a seat, plays are tapped and bids are keyed.")
        return replace(outcome, warnings=warnings)

    def _new_key(self, code: Code) -> str:
        """A phone that kept its seat could ask for the new key to join, so none does."""
        if trouble := self._daemon.persistence.save_the_unsaved():
            raise trouble  # or the old key would work again after a restart
        for seat in list(self._referee.table().phones) if code == "join" else ():
            self._thread.hand(Touch(seat, GivenUp()))
        self._seats.publish()
        keys = replace(self._admission.keys, **{code: (key := new_key(code))})
        self._daemon.settings.save_keys(keys)
        self._admission.keys = keys
        return key
