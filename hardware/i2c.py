"""The one thread that owns an I²C bus, so that a slow or dead part holds up nothing else."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import partial
from itertools import count
from typing import Protocol

HEALTH_INTERVAL = 2.0


class I2cBus(Protocol):
    """The part of smbus2's SMBus that is used here, and plain transfers of any length."""

    def write(self, address: int, data: bytes, /) -> None: ...
    def read(self, address: int, count: int, /) -> bytes: ...
    def read_byte(self, i2c_addr: int, /) -> int: ...
    def write_byte(self, i2c_addr: int, value: int, /) -> None: ...
    def read_i2c_block_data(self, i2c_addr: int, register: int, length: int, /) -> list[int]: ...
    def write_i2c_block_data(self, i2c_addr: int, register: int, data: Sequence[int], /) -> None: ...


def answers(bus: I2cBus, address: int) -> bool:
    """It only reads. Raises FileNotFoundError or PermissionError if the bus cannot be opened."""
    try:
        bus.read_byte(address)
    except (FileNotFoundError, PermissionError):
        raise
    except OSError:
        return False
    return True


class Unsent(IntEnum):
    """What a part has yet to be sent. Every part gets what is urgent before any gets the rest."""

    URGENT = 1
    THE_REST = 2


class I2cPart(Protocol):
    """Keeps what it should show. Its methods run on the bus's thread, and raise OSError."""

    name: str
    advice: str

    def set_up(self) -> None:
        """Sends it everything, since it may have lost power, and all that it knew."""

    def send_some(self, again: bool) -> Unsent | None:
        """Sends the most urgent change, and says what is left. With `again`, it was the last to send."""

    def check(self) -> None: ...
    def switch_off(self) -> None: ...


class BusThread:
    def __init__(
        self,
        parts: Iterable[I2cPart],
        on_health: Callable[[I2cPart, Exception | None], None],
        checks_every: float | None = None,
    ) -> None:
        """`on_health` is told of each new failure of a part, and when it is back."""
        self._parts = list(parts)
        self._on_health, self._checks_every = on_health, checks_every or HEALTH_INTERVAL
        self._left_out: frozenset[I2cPart] = frozenset()
        self._come_back: set[I2cPart] = set()
        self._working: dict[I2cPart, bool] = {}
        self._failures: dict[I2cPart, tuple[type, object] | None] = {}
        # Each part's urgency, whether it may wait for others, and its place in line. The lowest goes first.
        self._stale: dict[I2cPart, tuple[Unsent, bool, int]] = {}
        self._places = count()
        self._half_sent: I2cPart | None = None
        self._closing = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._serve, name="i2c", daemon=True)
        self._thread.start()

    def refresh(self, part: I2cPart, first: bool = False) -> None:
        """Changes that come faster than the bus are merged, so a stale frame is never sent."""
        with self._changed:
            self._stale[part] = (Unsent.URGENT, not first, next(self._places))
            self._changed.notify_all()

    def leave_out(self, parts: Iterable[I2cPart]) -> None:
        """These have no power, and are not tried. One that is no longer left out is set up at once."""
        with self._changed:
            before, self._left_out = self._left_out, frozenset(parts)
            for part in before - self._left_out:
                self._come_back.add(part)
                self.refresh(part)

    @property
    def working(self) -> list[I2cPart]:
        return [part for part in self._parts if self._working.get(part) and part not in self._left_out]

    def wait_until_current(
        self, patience: float, up_to: Unsent = Unsent.THE_REST, only_first: bool = False
    ) -> bool:
        def sent() -> bool:
            return all(
                left > up_to or (may_wait and only_first) for left, may_wait, _ in self._stale.values()
            )

        with self._changed:
            return self._changed.wait_for(sent, patience)

    def close(self, patience: float) -> None:
        """Switches every part off. A bus can hang, hence the time limit."""
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join(patience)

    def _serve(self) -> None:
        check_at = time.monotonic() + self._checks_every
        while not self._closing:
            with self._changed:
                self._changed.wait_for(lambda: self._stale or self._closing, check_at - time.monotonic())
                stale = min(self._stale.items(), key=lambda item: item[1], default=None)
                while self._come_back:
                    self._working.pop(part := self._come_back.pop(), None)
                    self._failures.pop(part, None)
            if stale:
                self._send_some(*stale)
            if time.monotonic() >= check_at:
                for part in self._parts:
                    self._use(part, part.check)
                check_at = time.monotonic() + self._checks_every
        for part in (part for part in self._parts if part not in self._left_out):
            with suppress(OSError):
                part.switch_off()

    def _send_some(self, part: I2cPart, turn: tuple[Unsent, bool, int]) -> None:
        left = None
        if self._working.get(part, True):
            left = self._use(part, partial(part.send_some, again=part is self._half_sent))
        with self._changed:
            if self._stale[part] == turn:  # if not, it was refreshed meanwhile
                if left:
                    self._stale[part] = (left, *turn[1:])
                else:
                    del self._stale[part]
                self._changed.notify_all()

    def _use(self, part: I2cPart, use: Callable[[], Unsent | None]) -> Unsent | None:
        if part in self._left_out:
            return None
        left, error = None, None
        try:
            if self._working.get(part):
                left = use()
            else:
                part.set_up()
        except Exception as failed:  # a bug in drawing one screen must not stop the others
            error = failed
        failure = (type(error), getattr(error, "errno", None) or error.args) if error else None
        if failure != self._failures.get(part):
            self._on_health(part, error)
        self._failures[part], self._working[part] = failure, not error
        self._half_sent = part if left else None
        return left
