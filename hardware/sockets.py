"""The kit's second MCP23017: which seats are plugged in, which reader has the UART, and RESET."""

import math
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from hardware.expander import GPIOA, IODIRA, OLATA, read_ports, write_ports
from hardware.i2c import I2cBus, answers
from hardware.layout import EXPANDER_ADDRESS, EXPANDER_PINS, UNUSED_ADDRESS, Sockets

NOBODY = 0

# All in seconds.
POLL_INTERVAL = 0.2  # its INT pins are not wired
_SETTLED_AFTER = 0.15  # a plug's contacts scrape, and the seat's parts take a moment to power up
_COOLED_AFTER = 2.0  # a limiter that is hot switches off and on


def base_board_answers(bus: I2cBus, pins: Sockets) -> bool:
    """Either of its expanders will do. It only reads, and raises as `answers` does."""
    # With no board there are no pull-ups, and every address may seem to answer.
    return not answers(bus, UNUSED_ADDRESS) and (answers(bus, pins.address) or answers(bus, EXPANDER_ADDRESS))


class SocketStates(NamedTuple):
    plugged: frozenset[int] = frozenset()
    overloaded: frozenset[int] = frozenset()  # of those

    @property
    def powered(self) -> frozenset[int]:
        return self.plugged - self.overloaded


class SocketExpander:
    """Any thread may use it. A method that fails raises OSError, and the next sets the chip up again."""

    name = "the sockets' expander"
    advice = "Check that the base board sits on all 40 pins. Without it no reader works."

    def __init__(self, bus: I2cBus, pins: Sockets, clock: Callable[[], float] = time.monotonic) -> None:
        self._bus, self._pins, self._clock = bus, pins, clock
        self.states: SocketStates | None = None  # as last read
        self.on_change: Callable[[SocketStates], None] = lambda states: None
        outputs = sum(1 << pin for pin in (*pins.select, pins.reset))
        self._inputs = ~outputs % (1 << EXPANDER_PINS)
        self._lock = threading.RLock()
        self._selected, self._is_set_up = NOBODY, False
        self._read_at = -math.inf
        self._plugged_at: Mapping[int, float] = {}
        self._overloaded_at: Mapping[int, float] = {}

    def read(self, unless_within: float = 0) -> SocketStates:
        """A seat is plugged in once it has settled, and unplugged at once."""
        with self._lock:
            if not (self.states and self._is_set_up and self._clock() - self._read_at < unless_within):
                was_set_up, self._is_set_up = self._is_set_up, False
                levels = read_ports(self._bus, self._pins.address, GPIOA)
                # A chip that was reset still answers, but every pin is an input, so nobody is selected.
                if not was_set_up or levels & ~self._inputs != self._outputs:
                    self._set_up()
                    levels = read_ports(self._bus, self._pins.address, GPIOA)
                self._is_set_up = True
                self._follow(levels)
            assert self.states
            return self.states

    def select(self, seat: int) -> None:
        """Gives the UART to that seat's reader, or to NOBODY."""
        with self._lock:
            if self._is_set_up and seat == self._selected:
                return
            was_set_up, self._is_set_up, self._selected = self._is_set_up, False, seat
            if was_set_up:
                self._write_the_ports_of(self._pins.select, self._outputs)
            else:
                self._set_up()
            self._is_set_up = True

    def reset_the_multiplexer(self) -> None:
        """It never raises. If it has failed, the screens' bus is still held."""
        with self._lock, suppress(OSError):
            self._is_set_up = False
            self._set_up()  # with nobody selected, a poll cannot tell that the chip was reset
            for levels in (self._outputs & ~(1 << self._pins.reset), self._outputs):
                self._write_the_ports_of((self._pins.reset,), levels)
            self._is_set_up = True

    # As a part of a BusThread, which polls it.

    def check(self) -> None:
        self.read()

    set_up = check

    def send_some(self, again: bool) -> None:
        """Nothing waits to be sent."""

    def switch_off(self) -> None:
        """Its outputs draw nothing, and a reader may still be switching its field off."""

    @property
    def _outputs(self) -> int:
        code = sum((self._selected >> bit & 1) << pin for bit, pin in enumerate(self._pins.select))
        return code | 1 << self._pins.reset

    def _set_up(self) -> None:
        """The levels come first, or RESET would go low."""
        write_ports(self._bus, self._pins.address, OLATA, self._outputs)
        write_ports(self._bus, self._pins.address, IODIRA, self._inputs)

    def _write_the_ports_of(self, pins: tuple[int, ...], levels: int) -> None:
        for port in {pin // 8 for pin in pins}:
            self._bus.write(self._pins.address, bytes([OLATA + port, levels >> 8 * port & 0xFF]))

    def _follow(self, levels: int) -> None:
        def low(pins: Mapping[int, int]) -> list[int]:
            return [seat for seat, pin in pins.items() if not levels >> pin & 1]

        now = self._read_at = self._clock()
        came_at = now if self.states else -math.inf
        self._plugged_at = {seat: self._plugged_at.get(seat, came_at) for seat in low(self._pins.plugged)}
        plugged = frozenset(seat for seat, at in self._plugged_at.items() if now - at >= _SETTLED_AFTER)
        last_at = {**self._overloaded_at, **dict.fromkeys(low(self._pins.overloaded), now)}
        self._overloaded_at = {
            s: at for s, at in last_at.items() if s in plugged and now - at < _COOLED_AFTER
        }
        if (states := SocketStates(plugged, frozenset(self._overloaded_at))) != self.states:
            self.states = states
            self.on_change(states)
