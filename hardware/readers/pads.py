"""All the table's readers, each on a thread of its own, with one field on at a time."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping, Set
from queue import Empty, SimpleQueue
from typing import Literal, Protocol

from hardware import PartError

#: With the driver's time-outs, a reader that goes quiet is noticed within 2 s.
HEALTH_INTERVAL = 1.0


class Reader(Protocol):
    def check(self) -> None: ...
    def look(self) -> Iterator[str]: ...
    def close(self) -> None: ...


#: The pad, the ids on it, and when the look began.
OnLook = Callable[[int, tuple[str, ...], float], None]
#: The pad, and what is wrong with it, or None. Called once at the start, and then at each change.
OnHealth = Callable[[int, str | None], None]


class Pads:
    """The owner starts every look, and the next only after it has taken in the last.

    So fields never overlap, and when the owner acts on a look it knows of every card that has been read.
    """

    def __init__(
        self, readers: Mapping[int, Reader], on_look: OnLook, on_health: OnHealth, clock: Callable[[], float]
    ) -> None:
        self._pads = {pad: _Pad(pad, reader, on_look, on_health) for pad, reader in readers.items()}
        self._clock = clock
        self._last = 0
        self._looking = False

    def look(self, wanted: Set[int]) -> None:
        """Starts a look at the next of these pads, unless one is under way."""
        if wanted and not self._looking:
            self._last = min(wanted, key=lambda pad: (pad <= self._last, pad))
            self._looking = True
            self._pads[self._last].orders.put(self._clock())

    def look_taken_in(self) -> None:
        self._looking = False

    def close(self, patience: float) -> None:
        deadline = time.monotonic() + patience
        for pad in self._pads.values():
            pad.orders.put("stop")
        for pad in self._pads.values():
            pad.thread.join(max(0, deadline - time.monotonic()))


class _Pad:
    def __init__(self, number: int, reader: Reader, on_look: OnLook, on_health: OnHealth) -> None:
        self._number, self._reader, self._on_look, self._on_health = number, reader, on_look, on_health
        self._working: bool | None = None
        self.orders: SimpleQueue[float | Literal["stop"]] = SimpleQueue()
        self.thread = threading.Thread(target=self._serve, name=f"pad {number}", daemon=True)
        self.thread.start()

    def _serve(self) -> None:
        self._report(self._try(self._reader.check))
        while True:
            try:
                order = self.orders.get(timeout=HEALTH_INTERVAL)
            except Empty:
                self._report(self._try(self._reader.check))
                continue
            if order == "stop":
                break
            self._look(began=order)
        self._reader.close()

    def _look(self, began: float) -> None:
        uids: list[str] = []
        trouble = self._try(lambda: uids.extend(self._reader.look()))
        # Cards that were read before a failure still count, so they go first, while the pad is in use.
        self._on_look(self._number, tuple(uids), began)
        self._report(trouble)

    def _try(self, use: Callable[[], None]) -> str | None:
        try:
            use()
        except PartError as error:
            self._reader.close()
            return str(error)
        return None

    def _report(self, trouble: str | None) -> None:
        if self._working != (trouble is None):
            self._working = trouble is None
            self._on_health(self._number, trouble)
