"""A table's pages. Nothing of the server is loaded unless they are on."""

import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from firmware_host import Fault
from firmware_host.daemon.daemon import Daemon
from firmware_host.languages import language
from firmware_host.model.cues import Display
from firmware_host.model.inputs import Reachable
from firmware_host.outputs.output import Output

if TYPE_CHECKING:
    from socket import socket

    from firmware_host.simulation.board import SimulatedBoard
    from firmware_host.storage.settings import Keys
    from firmware_host.web.admission import Admission
    from firmware_host.web.owner_checks import Doctor
    from firmware_host.web.owner_prints import Makers
    from firmware_host.web.reach import Reach

log = logging.getLogger(__name__)


class Plan(NamedTuple):
    port: int | None
    lan: bool
    phones: bool = False
    panels: bool = False  # the emulated ones are on show, and nobody sits at them
    address: str | None = None  # for the code, if one was given
    may_move: bool = False  # nobody has asked for that port, so another will do


def for_phones(port: int | None, address: str | None) -> Plan:
    """An address that has a port is forwarded to a fixed one, so the table then keeps to the usual port."""
    from firmware_host.web.ports import USUAL_PORT

    may_move = port is None and ":" not in (address or "")
    return Plan(
        USUAL_PORT if port is None else port, lan=True, phones=True, address=address, may_move=may_move
    )


class Pages:
    def __init__(
        self,
        daemon: Daemon,
        plan: Plan,
        simulated: "SimulatedBoard | None",
        on_move: "Callable[[Keys, Reach], None]",
    ) -> None:
        """Takes the port at once, so that one in use stops the table before it has said that it is ready.

        `on_move` is told of a new address, on a thread that may wait for a terminal."""
        self.plan = self._served = plan
        self._admission: Admission | None = None
        self._on_move, self._moves = on_move, 0
        self._on_the_screens: object = None  # all that their codes were made from
        self._daemon, self._parts = daemon, ExitStack()
        self._simulated = simulated
        self._work: Callable[[], float | None] = lambda: None
        self._loading: threading.Thread | None = None
        self._is_loaded = False
        if listener := self._listen():
            self.plan = self._served = plan._replace(port=listener.getsockname()[1], may_move=False)
        self._listener = listener

    def open(self, logs_where: bool = True) -> None:
        if self._listener:
            self._serve(self._listener, logs_where)

    def invitation(self) -> "tuple[Keys, Reach]":
        """Once they are open to phones."""
        assert self._admission
        return self._admission.keys, self._admission.lookout.reach

    def advance(self) -> float | None:
        """Between the loop's turns."""
        if self._daemon.config.phones == "menu":
            self._follow_the_menu()
        if self._admission:
            self._keep_the_screens_codes_current(self._admission)
        return self._work()

    def close(self) -> None:
        self._parts.close()

    def _keep_the_screens_codes_current(self, admission: "Admission") -> None:
        daemon, lookout = self._daemon, admission.lookout
        own = lookout.wifi.choices.own if lookout.wifi else None
        awaits_its_owner = bool(own) and not admission.owner_came
        is_changing = bool(lookout.wifi and lookout.wifi.is_busy)
        now = self._moves, lookout.wifi_is_at, own, admission.keys, awaits_its_owner, is_changing
        if now != self._on_the_screens:
            self._on_the_screens = now
            daemon.loop.handle(Reachable(lookout.connection, awaits_its_owner, is_changing))
            views = (daemon.referee.seat(seat).view for seat in daemon.config.screens)
            daemon.oleds.play([Display(view) for view in views if view.code])

    def _follow_the_menu(self) -> None:
        if self._daemon.referee.table().takes_phones == self._served.phones:
            return
        if not self._is_loaded:
            # It takes a Pi Zero seconds, in which the buttons must go on working.
            if not self._loading:
                self._loading = threading.Thread(target=self._load, name="loading the pages", daemon=True)
                self._loading.start()
            return
        self.close()
        self._served = self.plan if self._served.phones else for_phones(self.plan.port, self.plan.address)
        try:
            if listener := self._listen():
                self._serve(listener)
        except Fault as error:
            log.warning("%s", error)

    def _load(self) -> None:
        for module in ("segno", "psutil", "firmware_host.web.owner", "firmware_host.web.onlookers"):
            import_module(module)
        self._is_loaded = True
        self._daemon.loop.wake()

    def _listen(self) -> "socket | None":
        if self._served.port is None:
            return None
        from firmware_host.web.ports import listen, listen_near

        port, lan = self._served.port, self._served.lan
        if not self._served.may_move:
            return self._parts.enter_context(listen(port, lan))
        keys = self._daemon.settings.keys()
        listener = self._parts.enter_context(listen_near(port, keys.port if keys else None, lan))
        if port and (taken := listener.getsockname()[1]) != port:
            log.info("The pages are on port %d, since %d is in use or was at an earlier start.", taken, port)
        return listener

    def _serve(self, listener: "socket", logs_where: bool = True) -> None:
        from firmware_host.web.lookout import Lookout
        from firmware_host.web.onlookers import Onlookers
        from firmware_host.web.server import Closes, address, serving
        from firmware_host.web.translation import page

        daemon = self._daemon
        served = listener.getsockname()[1], self._served.lan, self._served.address
        lookout = Lookout(
            *served, lambda words: language(daemon.config.language).say(words), wifi=daemon.wifi
        )
        onlookers = Onlookers(
            daemon.referee, daemon.state, daemon.unsaved, lambda: bool(daemon.config.voice), self.plan.panels
        )
        self._add(onlookers)
        routes, feeds = [page("/", "watch.html"), *onlookers.routes()], list[Closes]([onlookers.feed])
        if daemon.config.voice or self._served.phones:  # whose owner may switch it on
            from firmware_host.web.sound import Sound

            sound = Sound()
            daemon.extras.on_clip = sound.begin
            routes.append(sound.route())
            feeds.append(sound.feed)
        if self._served.phones:
            from firmware_host.web.admission import Admission
            from firmware_host.web.invitations import for_a_screen
            from firmware_host.web.keys import address_with, keys_of
            from firmware_host.web.owner import Owner
            from firmware_host.web.seats import PhoneSeats
            from firmware_host.web.table_thread import TableThread

            thread = TableThread(daemon.loop)
            self._admission = admission = Admission(keys_of(daemon.settings, served), lookout=lookout)
            self._add(seats := PhoneSeats(daemon.referee, thread, admission, daemon.languages))
            owner = Owner(daemon, thread, admission, seats, self._load_the_doctor, self._load_the_printing)
            routes += *seats.routes(), *owner.routes()
            feeds += seats, thread
            if self.plan.panels and self._simulated:
                from firmware_host.simulation.panels_on_show import PanelsOnShow

                self._add(panels := PanelsOnShow(daemon, self._simulated, thread, admission))
                routes += panels.routes()
            self._work = thread.work
            daemon.oleds.contents = lambda code, in_words: for_a_screen(
                admission.keys, lookout, code, in_words
            )
            if self._served.lan and (wifi := daemon.wifi):
                wifi.address = lambda code, host: address_with(admission.keys, code, host)
                self._parts.callback(setattr, wifi, "address", None)
            if self._served.lan:
                self._parts.enter_context(lookout.watching(self._move))
        else:
            routes.append(onlookers.without_phones())
        self._parts.enter_context(serving(listener, routes, feeds, daemon.config.language, lookout))
        if logs_where:
            log.info("The pages are at %s", address(listener))
        if logs_where and self._served.phones:
            log.info("Phones may take seats. `liars-table address` shows the code to scan.")

    def _move(self) -> None:
        self._moves += 1
        self._daemon.loop.wake()
        keys, reach = self.invitation()
        if not self._daemon.wifi:  # which logs its own moves
            log.info("This computer's address is now %s. Phones must scan the code again.", reach.host)
        with suppress(OSError):  # a terminal that has gone is no reason to stop a game
            self._on_move(keys, reach)

    def _add(self, output: Output) -> None:
        self._daemon.loop.outputs.append(output)
        self._parts.callback(self._daemon.loop.outputs.remove, output)

    def _load_the_doctor(self) -> "Doctor":
        from firmware_host.doctor.on_the_page import PagesDoctor

        return PagesDoctor(self._daemon)

    def _load_the_printing(self) -> "Makers":
        from firmware_host.printing.things import makers

        config = self._daemon.config
        return makers(config, lambda: config.rules)
