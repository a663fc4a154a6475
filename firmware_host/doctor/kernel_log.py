"""The kernel's log, which is the only history of under-voltage: the firmware's is cleared at each poll."""

import os
import re
import weakref

from hardware import pi

_DIP = re.compile(rb"Under-?voltage detected!")
_LONGEST_RECORD = 8192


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
