"""A serial line with an emulated device at its far end."""

import os
import select
import threading
import time
import tty
from typing import Protocol

_BITS_TO_A_BYTE = 10  # 8N1


class SerialDevice(Protocol):
    def exchange(self, received: bytes) -> bytes:
        """What the device sends now, having received these bytes, which may be none."""


class Line:
    """Open `path` as any serial port. With a `baud`, bytes take the time that they would on a wire."""

    def __init__(self, device: SerialDevice, baud: int | None = None) -> None:
        self._device = device
        self._byte_time = _BITS_TO_A_BYTE / baud if baud else 0
        # The host's end is held open too, or the line would hang up whenever no host has it.
        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        self.path = os.ttyname(self._far)
        self._nudged, self._nudge = os.pipe()
        self._open = True
        self._thread = threading.Thread(target=self._serve, name=f"line {self.path}", daemon=True)
        self._thread.start()

    def nudge(self) -> None:
        """Something happened to the device, so it may have something to say."""
        if self._open:
            os.write(self._nudge, b".")

    def close(self) -> None:
        """As pulling the plug."""
        if self._open:
            self._open = False
            os.close(self._nudge)
            self._thread.join()
            for end in (self._near, self._far, self._nudged):
                os.close(end)

    def _serve(self) -> None:
        while True:
            ready, _, _ = select.select([self._near, self._nudged], [], [])
            if self._nudged in ready and not os.read(self._nudged, 4096):
                return
            try:
                received = os.read(self._near, 4096) if self._near in ready else b""
                self._travel(received)
                sent = self._device.exchange(received)
                self._travel(sent)
                os.write(self._near, sent)
            except BlockingIOError:
                continue  # as on a wire, bytes that nobody takes are lost

    def _travel(self, data: bytes) -> None:
        if self._byte_time:
            time.sleep(len(data) * self._byte_time)
