"""Watches how joining goes: where phones can reach the table, and whether any has come or been refused."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address

from firmware_host.web import network
from firmware_host.web.advice import NOBODY, REFUSALS, TROUBLES, Advice, Refusal, likely_causes
from firmware_host.web.reach import THIS_MACHINE, Reach, choose, is_a_neighbour

log = logging.getLogger(__name__)

# In seconds.
LOOK_EVERY = 3.0
PATIENCE = 45.0  # for the first phone
REFUSAL_STANDS = 120.0  # on the page. The log is told of each kind no more often than this


def reach_of(lan: bool, address: str | None, look: Callable[[], network.Network] | None = None) -> Reach:
    """An address that was given is not doubted."""
    return Reach(address or THIS_MACHINE) if address or not lan else choose((look or network.look)())


class Lookout:
    """Any thread may use it: each field is replaced whole."""

    def __init__(
        self,
        port: int = 0,
        lan: bool = False,
        address: str | None = None,
        say: Callable[[str], str] = str,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`say` puts a phrase into the table's language."""
        self.address, self._port, self._lan, self._say, self._clock = address, port, lan, say, clock
        self._network: network.Network | None = None
        self._looked_at = -math.inf
        self._told: Reach | None = None
        self._logged_at: dict[Refusal, float] = {}
        self._refusal: tuple[Refusal, float] | None = None
        self._phone_came = self._needs_no_help = self._has_advised = False
        self._waiting_since = clock()

    @property
    def reach(self) -> Reach:
        return reach_of(self._lan, self.address, self._as_last_seen)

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
        elif not self._has_advised and (advice := self.advice()) and advice.nobody_came:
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
        return likely_causes(self._as_last_seen().system, self._port, bool(reach.vpns))

    def _as_last_seen(self) -> network.Network:
        return self._network or self._look()

    def _look(self) -> network.Network:
        self._network, self._looked_at = (seen := network.look()), self._clock()
        return seen
