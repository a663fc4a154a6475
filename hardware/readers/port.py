"""A reader's serial port, with every way of failing turned into one error."""

import errno
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, Protocol

import serial

from hardware import PartError
from hardware.readers import which_port

_WRITE_WAIT = 0.25
_AT_A_TIME = 4096

UNPLUGGED = "does not exist. Plug the reader in. If its plug has moved, find the seats again"
IN_USE = "is in use. If the table's service has it, stop that: sudo systemctl stop liars-table"
_TAKEN = "is in use. Close the other program that has it open, such as another table or a serial monitor"

# An unplugged adapter raises any of the failures, depending on the call that meets it.
if sys.platform == "win32":
    _FAILURES = (OSError,)
else:
    import termios

    _FAILURES = (OSError, termios.error)

_WHY_NOT_OPEN: dict[object, str] = {
    errno.ENOENT: UNPLUGGED,
    errno.EACCES: "may not be opened by this user. Add the user to the group dialout, and log in again",
    errno.EAGAIN: IN_USE if sys.platform == "linux" else _TAKEN,
    errno.EBUSY: f"{_TAKEN}, or on Linux ModemManager or brltty",
    # On Windows pyserial gives no number, and names the error in its words.
    "FileNotFoundError": UNPLUGGED,
    "PermissionError": _TAKEN,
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
        # pyserial's other kinds of URL can write files, and a port's name may come from a backup.
        self._is_a_socket = path.startswith("socket://")
        try:
            self._serial = (serial.serial_for_url if self._is_a_socket else serial.Serial)(
                path, baud, timeout=read_wait, write_timeout=_WRITE_WAIT, exclusive=True
            )
        except (*_FAILURES, ValueError) as error:
            known = (getattr(error, "errno", 0), *re.findall(r"(\w+Error)\(", str(error)))
            why = next(filter(None, map(_WHY_NOT_OPEN.get, known)), None) or (
                "cannot be reached. Check the address, and that the reader's bridge is running"
                if self._is_a_socket
                else f"is not a serial port. Give the reader {which_port('serial')}"
            )
            raise PartError(f"the port {path} {why}.") from None
        # An FTDI adapter would hold every reply back for 16 ms. Other ports may not know the setting.
        with suppress(AttributeError, ValueError, NotImplementedError):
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
            if not self._is_a_socket:
                return self._serial.read(max(1, self._serial.in_waiting))
            # Of a socket, pyserial does not say how many bytes are waiting.
            first, wait, self._serial.timeout = self._serial.read(1), self._serial.timeout, 0
            rest, self._serial.timeout = self._serial.read(_AT_A_TIME), wait
            return first + rest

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


# Before Python 3.13, time.monotonic moves in steps of 16 ms on Windows. A field must stay off for 5 ms.
SYSTEM = System(Port, time.perf_counter, time.sleep)
