"""The Wi-Fi as the rest of the table meets it. What takes seconds is done on a thread of its own."""

import logging
import math
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from msgspec.structs import replace

from firmware_host import Fault
from firmware_host.helper import client
from firmware_host.helper.requests import Answer, EmptyTheSettingsFile, Request, WriteTheAddress
from firmware_host.model.snapshot import TableSnapshot
from firmware_host.model.wifi import Network, WifiChoices, WifiStatus
from firmware_host.platforms.host import host_name
from firmware_host.service import boot_partition
from firmware_host.storage import Unavailable
from firmware_host.storage.settings import Settings
from firmware_host.wifi.address_file import Address, address_text
from firmware_host.wifi.keeper import Keeper, Order, Play
from firmware_host.wifi.names import country_called, new_own_network, with_network
from firmware_host.wifi.settings_file import Given, read_settings

log = logging.getLogger(__name__)

# In seconds.
_STEP_EVERY = 2
_FOR_THE_ANSWER = 1.5  # to reach the owner's phone, before the network goes
_RETRY_AFTER = 60  # a save or a write that failed

Links = frozenset[tuple[str, bool, str]]  # each interface, whether it is up, and an address of it


def links() -> Links:
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    return frozenset(
        (name, name in up, each.address if each.family == socket.AF_INET else "")
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
    )


class Wifi:
    """Its orders are for the table's thread, and raise Fault. Any thread may read its properties."""

    def __init__(
        self,
        settings: Settings,
        wake: Callable[[], None],
        ask: Callable[[Request], Answer] = client.ask,
        links: Callable[[], Links] = links,
        clock: Callable[[], float] = time.monotonic,
        place: Path | None = None,
    ) -> None:
        """`place` is the boot partition. `wake` is called whenever the status changes."""
        self.address: Address | None = None  # while the pages are open to phones
        self.notes: list[str] = []  # problems to be told on the boot partition
        self._settings, self._wake, self._helper, self._links, self._clock = settings, wake, ask, links, clock
        self._orders, self._is_closed = SimpleQueue[Order](), False
        self._pending: WifiStatus | None = None  # while an order is being carried out
        self._position: object = None
        self._written, self._write_at, self._save_at = "", -math.inf, -math.inf
        self._saved = settings.wifi()
        choices, given = self._saved or WifiChoices(new_own_network()), self._read_the_file(place)
        choices = replace(choices, country=given.country or choices.country)
        if network := given.network:
            # It is kept though it may not be in range: the table may be on its way there.
            unheard = replace(network, hidden=True)
            known = with_network(choices.known, unheard) if network.password else choices.known
            choices = replace(choices, known=known, stays_on_own=False, was_on_own=False)
        if given.own_wifi is not None:
            choices = replace(choices, stays_on_own=given.own_wifi)
        self._keeper = Keeper(choices, self._ask, links, clock)
        self._save()
        self._file_is_taken = given != Given() and self._saved == choices and settings.is_saving
        if network and not given.own_wifi:
            self._order(partial(self._keeper.join, network, keep=True), network.name)

    @property
    def choices(self) -> WifiChoices:
        return self._keeper.choices

    @property
    def status(self) -> WifiStatus:
        return self._pending or self._keeper.status

    @property
    def is_busy(self) -> bool:
        return self._pending is not None or self.status.state == "moving"

    @property
    def own_network(self) -> Network | None:
        """While the table is on it."""
        return self.choices.own if self._keeper.status.state == "own" else None

    def open(self, table: TableSnapshot) -> None:
        self.advance(table)
        threading.Thread(target=self._run, name="wifi", daemon=True).start()

    def advance(self, table: TableSnapshot) -> None:
        """Between the loop's turns."""
        in_use = table.in_play or table.is_being_checked  # a check, too, must not lose its phone
        if (position := (in_use, table.position, table.steps)) != self._position:
            self._position, self._keeper.play = position, Play(in_use, self._clock())
        if self._clock() >= self._save_at:
            self._save()

    def close(self) -> None:
        """The network stays as it is."""
        self._is_closed = True
        self._save()

    def was_reached(self) -> None:
        """By another device. It is for any thread."""
        self._keeper.was_reached = True

    def join(self, name: str, password: str = "") -> None:
        """A known network needs no password."""
        network = _understood(Network, name, password)
        self._order_between_games(partial(self._keeper.join, network), name)

    def use_own(self) -> None:
        is_there = self.status.state == "own"
        self._order_between_games(self._keeper.use_own, "" if is_there else self.choices.own.name)

    def forget(self, name: str) -> None:
        known = tuple(each for each in self.choices.known if each.name != name)
        if known == self.choices.known:
            raise Fault("that Wi-Fi was not given to the table here, so it cannot be forgotten here.")
        self._change(known=known)

    def set_country(self, typed: str) -> None:
        self._change(country=_understood(country_called, typed))

    def new_password(self) -> Network:
        self._change(own=(own := new_own_network(self.choices.own.name)))
        return own

    def scan(self) -> None:
        self._order_between_games(self._keeper.scan)

    def step(self, order: Order | None = None) -> None:
        """On its own thread."""
        before = self.status, self.choices
        self._keeper.step(order)
        if order:
            self._pending = None
        if order or (self.status, self.choices) != before:
            self._wake()
        if self._clock() >= self._write_at:
            try:
                self._keep_the_files()
            except Fault as fault:
                log.warning("%s", fault)
                self._write_at = self._clock() + _RETRY_AFTER

    def next_order(self, patience: float = 0) -> Order | None:
        with suppress(Empty):
            return self._orders.get(timeout=patience)
        return None

    def _run(self) -> None:
        order = self.next_order()
        while not self._is_closed:
            self.step(order)
            if order := self.next_order(_STEP_EVERY):
                time.sleep(_FOR_THE_ANSWER)

    def _change(self, **changes: Any) -> None:
        self._order_between_games(lambda: self._keeper.change(replace(self.choices, **changes)))

    def _order_between_games(self, order: Order, moving_to: str = "") -> None:
        if self._keeper.play.in_a_game:
            raise Fault("the table changes no network in a game or a check. Finish it or end it first.")
        if self.is_busy:
            raise Fault("the table is still busy with its Wi-Fi. Wait a moment.")
        if self.status.state == "no radio":
            raise Fault("this Pi has no Wi-Fi radio. Plug in a Wi-Fi stick.")

        def unless_a_game_has_begun() -> None:
            if self._keeper.play.in_a_game:
                self._keeper.trouble = "A game began, so the Wi-Fi was left as it is."
            else:
                order()

        self._order(unless_a_game_has_begun, moving_to)

    def _order(self, order: Order, moving_to: str) -> None:
        status = replace(self._keeper.status, trouble="")
        self._pending = replace(status, state="moving", name=moving_to) if moving_to else status
        self._orders.put(order)

    def _ask(self, request: Request) -> Answer:
        if self._is_closed:  # after a restore there is another, with other choices
            raise Fault("the table is stopping.")
        return self._helper(request)

    def _read_the_file(self, place: Path | None) -> Given:
        try:
            return read_settings(place or boot_partition.folder())
        except Fault as fault:
            log.warning("%s", fault)
            self.notes.append(str(fault))
            return Given()

    def _save(self) -> None:
        if (choices := self.choices) != self._saved:
            try:
                self._settings.save_wifi(choices)
                self._saved = choices
            except Unavailable:
                self._save_at = self._clock() + _RETRY_AFTER

    def _keep_the_files(self) -> None:
        if self._file_is_taken:
            self._ask(EmptyTheSettingsFile())
            self._file_is_taken = False
        status, hosts = self._keeper.status, [f"{host_name()}.local"]
        if status.state == "looking" and self._written and not status.trouble:
            return  # it will soon be somewhere
        if status.state != "own":
            hosts += sorted(host for name, is_up, host in self._links() if is_up and host and name != "lo")
        if (text := address_text(self.choices, status, hosts, self.address, self.notes)) != self._written:
            self._ask(WriteTheAddress(text))
            self._written = text


def _understood(kind: Callable[..., Any], *typed: str) -> Any:
    try:
        return kind(*typed)
    except ValueError as error:
        raise Fault(str(error)) from None
