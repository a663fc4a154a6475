"""The one thread that owns the I²C bus, so that a slow or dead part holds up nothing else."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

HEALTH_INTERVAL = 2.0


class Bus(Protocol):
    """The part of smbus2's SMBus that is used here."""

    def read_byte(self, i2c_addr: int, /) -> int: ...
    def write_byte(self, i2c_addr: int, value: int, /) -> None: ...
    def write_i2c_block_data(self, i2c_addr: int, register: int, data: Sequence[int], /) -> None: ...


class Part(Protocol):
    """Keeps what it should show. Its methods run on the bus's thread, and raise OSError."""

    name: str
    advice: str

    def refresh(self, afresh: bool) -> None:
        """Brings the part up to date. `afresh` means that it may have lost power, and all that it knew."""

    def check(self) -> None: ...
    def switch_off(self) -> None: ...


class BusThread:
    def __init__(self, parts: Iterable[Part], on_health: Callable[[Part, bool], None]) -> None:
        """`on_health` is told when a part fails, and when it is back."""
        self._parts = list(parts)
        self._on_health = on_health
        self._working: dict[Part, bool] = {}
        self._stale: dict[Part, None] = dict.fromkeys(self._parts)  # an ordered set
        self._busy = self._closing = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._serve, name="i2c", daemon=True)
        self._thread.start()

    def refresh(self, part: Part) -> None:
        """Changes that come faster than the bus are merged, so a stale frame is never sent."""
        with self._changed:
            self._stale[part] = None
            self._changed.notify_all()

    def wait_until_current(self, patience: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: not self._stale and not self._busy, patience)

    def close(self, patience: float) -> None:
        """Switches every part off. A bus can hang, hence the time limit."""
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join(patience)

    def _serve(self) -> None:
        check_at = time.monotonic() + HEALTH_INTERVAL
        while not self._closing:
            part = self._next_stale(check_at - time.monotonic())
            if part and self._working.get(part, True):
                self._use(part, changed=True)
            if time.monotonic() >= check_at:
                for part in self._parts:
                    self._use(part, changed=False)
                check_at = time.monotonic() + HEALTH_INTERVAL
        for part in self._parts:
            self._try(part.switch_off)

    def _next_stale(self, patience: float) -> Part | None:
        with self._changed:
            self._busy = False
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._stale or self._closing, patience)
            self._busy = True
            part = next(iter(self._stale), None)
            if part:
                del self._stale[part]
            return part

    def _use(self, part: Part, changed: bool) -> None:
        afresh = not self._working.get(part)
        working = self._try(lambda: part.refresh(afresh) if changed or afresh else part.check())
        if working != self._working.get(part, True):
            self._on_health(part, working)
        self._working[part] = working

    @staticmethod
    def _try(use: Callable[[], None]) -> bool:
        try:
            use()
        except OSError:
            return False
        return True
