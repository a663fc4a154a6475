"""A reader that only talks: it sends the ids that it sees, and answers nothing."""

from collections.abc import Callable, Iterator
from typing import Protocol

from hardware.readers.port import Source, System

_LOOK = 0.4  # seconds. Each wait that runs out wakes an idle Pi
_NO_FRAME_PAUSES_THIS_LONG = 1.0


class Parser(Protocol):
    def feed(self, data: bytes) -> list[str]:
        """The id of each good frame that these bytes complete."""

    def forget(self) -> None:
        """Drops a frame that has begun. It keeps what it has learnt of the reader's make."""


class Talker:
    """Opens its port when it is first used, and again after `close`. Failures are PartError."""

    def __init__(
        self, connect: Callable[[float], Source], new_parser: Callable[[], Parser], system: System
    ) -> None:
        """`connect` is given the seconds for which a read is to wait."""
        self._connect, self._new_parser, self._system = connect, new_parser, system
        self._port: Source | None = None
        self._parser, self._heard_at, self._stale = new_parser(), 0.0, False

    def check(self) -> None:
        """A healthy one is silent without a card, so this can only find that the port is gone."""
        self._open()

    def look(self) -> Iterator[str]:
        """Waits a moment for bytes. An id comes as often as it was sent."""
        self._system.overhear(data := self._open().receive())
        if data:
            if self._stale:
                self._parser.forget()
                self._stale = False
            self._heard_at = self._system.monotonic()
            yield from self._parser.feed(data)
        elif self._system.monotonic() - self._heard_at > _NO_FRAME_PAUSES_THIS_LONG:
            self.forget()  # junk must not run into the next line

    def forget(self) -> None:
        """Throws away a frame that has begun. Any thread may call it."""
        self._stale = True

    def close(self) -> None:
        if self._port:
            self._port.close()
        self._port, self._parser = None, self._new_parser()

    def _open(self) -> Source:
        if self._port is None:
            self._port = self._connect(_LOOK)
        return self._port
