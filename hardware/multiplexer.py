"""The TCA9548A, which joins one screen at a time to the bus."""

import errno
from collections.abc import Callable

from hardware.i2c import I2cBus
from hardware.layout import MULTIPLEXER_ADDRESS, UNUSED_ADDRESS
from hardware.pins import Pins

# With SCL held low a transfer times out. With SDA held low, a Pi 5 thinks that another master has the bus.
_HELD_ERRORS = (errno.ETIMEDOUT, errno.EAGAIN)
_MOST_TRIES_SKIPPED = 15


class Shorted(OSError):
    """SDA or SCL is held low."""


class Multiplexer:
    """A shorted screen holds the whole bus once its channel is open, and no order can close it again.

    So the bus is tested before each change of channel, and a short is put down to the one that was open.
    """

    def __init__(self, bus: I2cBus) -> None:
        self.bus = bus
        self.reset: Callable[[], None] | None = None  # closes every channel, if RESET is wired
        self.shorted: frozenset[int] = frozenset()  # channels
        self.held = False  # the bus is, and cannot be freed
        self._open: int | None = None
        self._skipped: dict[int, tuple[int, int]] = {}  # by channel: how many tries, and of how many

    def select(self, channel: int) -> None:
        """Raises OSError. Trying a short can hold the bus for a second, so it is tried less and less."""
        skipped, to_skip = self._skipped.get(channel, (0, 0))
        if skipped < to_skip:
            self._skipped[channel] = skipped + 1, to_skip
            raise Shorted("its channel")
        self.free()
        self.bus.write_byte(MULTIPLEXER_ADDRESS, 1 << channel)
        self._open = channel
        if channel in self.shorted:
            if self.free():
                self._skipped[channel] = 0, min(2 * to_skip + 1, _MOST_TRIES_SKIPPED)
                raise Shorted("its channel")
            self.shorted -= {channel}
            self.try_again(channel)

    def try_again(self, channel: int) -> None:
        """Its next try is not skipped, as for a screen that has just been plugged in."""
        self._skipped.pop(channel, None)

    def free(self) -> bool:
        """Says whether the bus had to be freed. Raises Shorted if it cannot be."""
        if not self._is_held():
            self.held = False
            return False
        reset, suspects = self.reset, set() if self._open is None else {self._open}
        if reset:
            reset()
            self._open = None
        held = not reset or self._is_held()
        if not (reset and held):  # or else the short is on the Pi's side
            self.shorted |= suspects
        self.held = held
        if held:
            raise Shorted("the whole bus")
        return True

    def _is_held(self) -> bool:
        """With SDA low, every address seems to answer."""
        try:
            self.bus.write_byte(UNUSED_ADDRESS, 0)
        except OSError as error:
            return error.errno in _HELD_ERRORS
        return True


class ResetLine:
    def __init__(self, pins: Pins, pin: int) -> None:
        self._output = pins.output(pin, high=True)

    def pulse(self) -> None:
        """The chip needs 6 ns."""
        self._output.value = 0
        self._output.value = 1

    def close(self) -> None:
        self._output.close()
