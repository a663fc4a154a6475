"""Watches how joining goes: where phones can reach the table, and whether any has come or been refused."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address
from typing import TYPE_CHECKING

from firmware_host.model.inputs import Connection
from firmware_host.model.wifi import OWN_HOST
from firmware_host.web import network
from firmware_host.web.advice import (
    NOBODY,
    REFUSALS,
    TROUBLES,
    Advice,
    Refusal,
    causes_with_its_own_radio,
    likely_causes,
)
from firmware_host.web.reach import THIS_MACHINE, Reach, choose, is_a_neighbour

if TYPE_CHECKING:
    from firmware_host.wifi.table_wifi import Wifi

log = logging.getLogger(__name__)

# In seconds.
LOOK_EVERY = 3.0
PATIENCE = 45.0  # for the first phone
REFUSAL_STANDS = 120.0  # on the page. The log is told of each kind no more often than this


def reach_of(lan: bool, address: str | None, look: Callable[[], network.Network] | None = None) -> Reach:
    """An address that was given is not doubted."""
    return Reach(address or THIS_MACHINE) if address or not lan else choose((look or network.look)())


def on_its_own_wifi(seen: network.Network) -> Reach:
    """An address that was given is for another network. A cable may be plugged in too."""
    return Reach(OWN_HOST, tuple(way for way in choose(seen).others if way.host != OWN_HOST))


class Lookout:
    """Any thread may use it: each field is replaced whole."""

    def __init__(
        self,
        port: int = 0,
        lan: bool = False,
        address: str | None = None,
        say: Callable[[str], str] = str,
        clock: Callable[[], float] = time.monotonic,
        wifi: "Wifi | None" = None,
    ) -> None:
        """`say` puts a phrase into the table's language."""
        self.address, self._port, self._lan, self._say, self._clock = address, port, lan, say, clock
        self.wifi = wifi if lan else None
        self._network: network.Network | None = None
        self._seen_on: object = None  # where the Wi-Fi was at the last look
        self._looked_at = -math.inf
        self._told: Reach | None = None
        self._logged_at: dict[Refusal, float] = {}
        self._refusal: tuple[Refusal, float] | None = None
        self._phone_came = self._needs_no_help = self._has_advised = False
        self._waiting_since = clock()

    @property
    def reach(self) -> Reach:
        if self.wifi and self.wifi.own_network:
            return on_its_own_wifi(self._as_last_seen())
        return reach_of(self._lan, self.address, self._as_last_seen)

    @property
    def wifi_is_at(self) -> tuple[str, str]:
        """Its state, and the network's name. It is cheap to ask."""
        return ((status := self.wifi.status).state, status.name) if self.wifi else ("", "")

    @property
    def connection(self) -> Connection:
        state, name = self.wifi_is_at
        if state == "own":
            return Connection("own wifi")
        if state == "moving":
            return Connection("soon")
        if (reach := self.reach).trouble == "no network":
            self._told = reach  # so that the next address is news, even if it is the last one again
            return Connection("none" if state in ("", "no radio") else "soon")
        if state == "joined":
            return Connection("wifi", name)
        return Connection("cable" if state == "cable" else "unknown")

    def is_a_neighbour(self, client: IPv4Address) -> bool:
        # A table without phones is not watched, and its network may have changed since.
        if self._clock() - self._looked_at > 2 * LOOK_EVERY:
            self._look()
        return is_a_neighbour(client, self._as_last_seen())

    def phone_came(self) -> None:
        self._phone_came = self._needs_no_help = True

    def somebody_plays(self) -> None:
        """By phone, at a panel or on the shared screen."""
        self._needs_no_help = True

    def seat_taken(self) -> None:
        self._needs_no_help, self._refusal = True, None

    def refused(self, why: Refusal) -> None:
        self._refusal = why, (now := self._clock())
        if now - self._logged_at.get(why, -math.inf) >= REFUSAL_STANDS:
            self._logged_at[why] = now
            log.warning("%s", self._say(REFUSALS[why]))

    def advice(self) -> Advice | None:
        if not self._lan:
            return None
        reach, refusal, now = self.reach, self._refusal, self._clock()
        if refusal and now - refusal[1] < REFUSAL_STANDS:
            return Advice(REFUSALS[refusal[0]], self._causes(reach), False)
        if reach.trouble and not self._phone_came:
            return Advice(TROUBLES[reach.trouble], [], False)
        nobody_came = not self._needs_no_help and now - self._waiting_since >= PATIENCE
        return Advice(NOBODY if nobody_came else "", self._causes(reach), nobody_came)

    def check(self) -> bool:
        """Looks again, and logs what the host should know. Says whether the address has changed."""
        before = self._told or self.reach
        if not self.address:
            self._look()
        self._told = reach = self.reach
        if has_moved := reach.host != before.host:
            self._phone_came = self._needs_no_help = self._has_advised = False
            self._waiting_since = self._clock()
        # A table that sets its own Wi-Fi is often on with nobody there, and has no terminal to be read.
        elif not (self._has_advised or self.wifi) and (advice := self.advice()) and advice.nobody_came:
            self._has_advised = True
            for line in (advice.warning, *advice.causes):
                log.warning("%s", self._say(line))
        return has_moved

    @contextmanager
    def watching(self, on_move: Callable[[], None]) -> Iterator[None]:
        """On a thread of its own, since Windows can take a tenth of a second to list its interfaces."""

        def watch() -> None:
            while not is_over.wait(LOOK_EVERY):
                if self.check():
                    on_move()

        is_over = threading.Event()
        threading.Thread(target=watch, name="lookout", daemon=True).start()
        try:
            yield
        finally:
            is_over.set()

    def _causes(self, reach: Reach) -> list[str]:
        if self.wifi:
            return causes_with_its_own_radio(bool(self.wifi.own_network))
        return likely_causes(self._as_last_seen().system, self._port, bool(reach.vpns))

    def _as_last_seen(self) -> network.Network:
        return self._network if self._network and self._seen_on == self.wifi_is_at else self._look()

    def _look(self) -> network.Network:
        at = self.wifi_is_at  # first, so that no change is missed
        self._network, self._looked_at, self._seen_on = (seen := network.look()), self._clock(), at
        return seen
