"""The kernel's log, which is the only history of under-voltage: the firmware's is cleared at each poll."""

import os
import re
import weakref
from typing import Protocol

from firmware_host import Fault
from hardware import pi

_DIP = re.compile(rb"Under-?voltage detected!")
_FIRST_LINE = b"Booting Linux on physical CPU"
_LONGEST_RECORD = 8192


class LogOfDips(Protocol):
    @property
    def gap(self) -> str:
        """Why it may have missed a dip, as the end of a sentence."""

    def dips(self) -> int: ...


def log_for_the_service() -> LogOfDips:
    own = KernelLog()
    return _ThroughTheHelper() if own.trouble else own


class _ThroughTheHelper:
    """The service's sandbox hides the kernel's log. The root helper gives its last lines."""

    def __init__(self) -> None:
        self.gap = ""
        self._seen: set[bytes] = set()  # whole lines, with their times, since older ones drop out

    def dips(self) -> int:
        from firmware_host.helper.client import ask
        from firmware_host.helper.requests import ReadTheLog

        try:
            lines = ask(ReadTheLog()).text.encode().splitlines()
        except Fault:
            self.gap = "which the table may not read"
        else:
            self._seen.update(filter(_DIP.search, lines))
            from_the_start = any(_FIRST_LINE in line for line in lines)
            self.gap = "" if from_the_start else "of which the table sees only the last lines. They show none"
        return len(self._seen)


class KernelLog:
    """Only opening it may need root, so it can be read after root is given up."""

    def __init__(self) -> None:
        self.trouble: str | None = None
        self._read = bytearray()
        try:
            self._file = os.open(pi.ROOT / "dev/kmsg", os.O_RDONLY | os.O_NONBLOCK)
        except OSError as error:
            self.trouble = error.strerror
        else:
            weakref.finalize(self, os.close, self._file)

    @property
    def gap(self) -> str:
        return f"and /dev/kmsg cannot be read ({self.trouble}). Run the doctor with sudo" * bool(self.trouble)

    def dips(self) -> int:
        """How often the voltage has fallen too low since the Pi started, as far as the log can be read."""
        while not self.trouble and (record := self._next_record()):
            self._read += record
        return len(_DIP.findall(self._read))

    def _next_record(self) -> bytes:
        while True:
            try:
                return os.read(self._file, _LONGEST_RECORD)
            except BrokenPipeError:  # some were overwritten unread, and the next read goes on after them
                continue
            except BlockingIOError:
                return b""
            except OSError as error:
                self.trouble = error.strerror
                return b""
