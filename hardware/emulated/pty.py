"""A serial line with an emulated device at its far end."""

import os
import re
import select
import termios
import threading
import time
import tty
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from hardware.emulated.pace import wait_until
from hardware.emulated.uart import BITS_TO_A_BYTE, overheard

_SPEEDS = {code: int(name[1:]) for name, code in vars(termios).items() if re.fullmatch(r"B[1-9]\d+", name)}
_OUTPUT_SPEED = 5


class SerialDevice(Protocol):
    baud: int  # 0 for a device file that has no UART behind it
    #: The device calls this when something has happened to it, so that it may have something to say.
    on_card: Callable[[], None]

    @property
    def speaks_in(self) -> float | None:
        """Seconds until it will send something of its own accord."""

    def exchange(self, received: bytes) -> bytes:
        """What the device sends now, having received these bytes, which may be none."""


class SerialLine:
    """Open `path` as any serial port. At the wrong speed, bytes are garbled as a UART garbles them."""

    def __init__(self, device: SerialDevice, paced: bool = False) -> None:
        """If it is `paced`, bytes take the time that they would on a wire."""
        self._device, self._paced = device, paced
        # The host's end is held open too, or the line would hang up whenever no host has it.
        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        self.path = os.ttyname(self._far)
        self._nudged, self._nudging = os.pipe()
        self._open = True
        self._busy_until = 0.0
        self._served, self._progress = 0, threading.Condition()  # bytes from the host
        device.on_card = self._nudge
        self._thread = threading.Thread(target=self._serve, name=f"line {self.path}", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """As pulling the plug."""
        if self._open:
            with self._progress:
                self._open = False
                self._progress.notify_all()
            os.close(self._nudging)
            self._thread.join()
            for end in (self._near, self._far, self._nudged):
                os.close(end)

    @contextmanager
    def until_served(self, count: int) -> Iterator[None]:
        """Ends once the device has answered, or ignored, so many bytes that are sent within it."""
        wanted = self._served + count
        yield
        with self._progress:
            self._progress.wait_for(lambda: self._served >= wanted or not self._open)

    def _nudge(self) -> None:
        if self._open:
            os.write(self._nudging, b".")

    def _serve(self) -> None:
        device = self._device
        while True:
            ready, _, _ = select.select([self._near, self._nudged], [], [], device.speaks_in)
            if self._nudged in ready and not os.read(self._nudged, 4096):
                return
            self._busy_until = time.monotonic()
            host = _SPEEDS.get(termios.tcgetattr(self._far)[_OUTPUT_SPEED], device.baud)
            received = b""
            with suppress(BlockingIOError):  # as on a wire, bytes that nobody takes are lost
                received = os.read(self._near, 4096) if self._near in ready else b""
                sent = device.exchange(self._carry(received, host, device.baud))
                os.write(self._near, self._carry(sent, device.baud, host))
            with self._progress:
                self._served += len(received)
                self._progress.notify_all()

    def _carry(self, data: bytes, sent_at: int, heard_at: int) -> bytes:
        if not self._device.baud:
            return data
        if self._paced:
            self._busy_until += len(data) * BITS_TO_A_BYTE / sent_at
            wait_until(self._busy_until)
        return overheard(data, sent_at, heard_at)
