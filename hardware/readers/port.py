"""A reader's serial port, with every way of failing turned into one error."""

import errno
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, Protocol

import serial

from hardware import PartError

_WRITE_WAIT = 0.25

# An unplugged adapter raises any of these, depending on the call that meets it.
_FAILURES = (serial.SerialException, OSError, termios.error)

UNPLUGGED = "does not exist. Plug the reader in. If its plug has moved, find the seats again"
IN_USE = "is in use. If the table's service has it, stop that: sudo systemctl stop liars-table"
_WHY_NOT_OPEN = {
    errno.ENOENT: UNPLUGGED,
    errno.EACCES: "may not be opened by this user. Add the user to the group dialout, and log in again",
    errno.EAGAIN: IN_USE,
    errno.EBUSY: "is in use. Stop the other program that has it open (ModemManager, brltty?)",
}


class Source(Protocol):
    def receive(self) -> bytes: ...
    def close(self) -> None: ...


class Link(Source, Protocol):
    """The part of a Port that the drivers use."""

    def send(self, data: bytes) -> None: ...


class Port:
    def __init__(self, path: str, baud: int, read_wait: float) -> None:
        self.path = path
        try:
            self._serial = serial.Serial(
                path, baud, timeout=read_wait, write_timeout=_WRITE_WAIT, exclusive=True
            )
        except (*_FAILURES, ValueError) as error:
            why = _WHY_NOT_OPEN.get(
                getattr(error, "errno", 0),
                "is not a serial port. See /dev/serial/by-path for those there are",
            )
            raise PartError(f"the port {path} {why}.") from None
        # An FTDI adapter would hold every reply back for 16 ms. Other ports may not know the setting.
        with suppress(ValueError, NotImplementedError):
            self._serial.set_low_latency_mode(True)

    def send(self, data: bytes) -> None:
        """Throws away whatever came in before, so that it cannot be taken for the answer."""
        # pyserial also times out if this thread was held up after the write. The missing answer will tell.
        with self._plugged_in(), suppress(serial.SerialTimeoutException):
            self._serial.reset_input_buffer()
            self._serial.write(data)

    def receive(self) -> bytes:
        """What has come in, or nothing after a short wait."""
        with self._plugged_in():
            return self._serial.read(max(1, self._serial.in_waiting))

    def change_speed(self, baud: int) -> None:
        """Opening the port again would reset an Arduino."""
        with self._plugged_in():
            self._serial.baudrate = baud
            self._serial.reset_input_buffer()

    def close(self) -> None:
        with suppress(*_FAILURES):
            self._serial.close()

    @contextmanager
    def _plugged_in(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES:
            raise PartError(
                f"the port {self.path} stopped working. Check the reader's USB plug and hub."
            ) from None


class System(NamedTuple):
    """All that a reader's driver asks of the machine, so that it can also run on virtual time."""

    open: Callable[[str, int, float], Link]
    monotonic: Callable[[], float]
    sleep: Callable[[float], None]
    #: Is told of all that a reader sends, for a person who is trying it.
    overhear: Callable[[bytes], None] = lambda data: None


SYSTEM = System(Port, time.monotonic, time.sleep)
