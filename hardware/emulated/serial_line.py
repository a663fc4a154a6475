"""A serial line with an emulated device at its far end."""

import select
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from hardware.emulated.pace import wait_until
from hardware.emulated.uart import BITS_TO_A_BYTE, overheard

if sys.platform == "win32":
    from hardware.emulated.tcp import TcpPort as UsualPort
else:
    from hardware.emulated.pty import Pty as UsualPort


class HostsPort(Protocol):
    """The device's side of it."""

    path: str

    @property
    def speed(self) -> int | None: ...
    def fileno(self) -> int: ...
    def read(self) -> bytes: ...
    def write(self, data: bytes) -> None: ...
    def close(self) -> None: ...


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

    def __init__(self, device: SerialDevice, paced: bool = False, port: HostsPort | None = None) -> None:
        """If it is `paced`, bytes take the time that they would on a wire."""
        self._device, self._paced = device, paced
        self._port: HostsPort = port or UsualPort()
        self.path = self._port.path
        self._nudged, self._nudging = socket.socketpair()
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
            self._nudging.close()
            self._thread.join()
            self._port.close()
            self._nudged.close()

    @contextmanager
    def until_served(self, count: int) -> Iterator[None]:
        """Ends once the device has answered, or ignored, so many bytes that are sent within it."""
        wanted = self._served + count
        yield
        with self._progress:
            self._progress.wait_for(lambda: self._served >= wanted or not self._open)

    def _nudge(self) -> None:
        if self._open:
            self._nudging.send(b".")

    def _serve(self) -> None:
        device, port = self._device, self._port
        while True:
            ready, _, _ = select.select([port.fileno(), self._nudged.fileno()], [], [], device.speaks_in)
            if self._nudged.fileno() in ready and not self._nudged.recv(4096):
                return
            self._busy_until = time.perf_counter()
            host = port.speed or device.baud
            received = b""
            with suppress(BlockingIOError):  # as on a wire, bytes that nobody takes are lost
                received = port.read() if port.fileno() in ready else b""
                sent = device.exchange(self._carry(received, host, device.baud))
                port.write(self._carry(sent, device.baud, host))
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
