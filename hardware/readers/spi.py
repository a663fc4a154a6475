"""A reader's SPI device, with every way of failing turned into one error."""

import errno
import socket
import sys
from contextlib import suppress
from pathlib import Path

from hardware import PartError
from hardware.readers import needs_linux

_MODE, _HERTZ = 0, 1_000_000  # the chip allows ten times as much, and jumper leads do not

_WHY_NOT_OPEN = {
    errno.ENOENT: "does not exist. SPI is off: run `sudo liars-table install`, and reboot",
    errno.EACCES: "may not be opened by this user. Add the user to the group spi, and log in again",
}
_NOT_SPI = "is no SPI device. The usual one is /dev/spidev0.0"


class _SocketSPI:
    """SPI has nothing like a pty, so an emulated chip is reached through a socket."""

    def __init__(self, path: str) -> None:
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self.close = self._socket.close
        self._socket.connect(path)

    def transfer(self, data: bytes) -> bytes:
        self._socket.send(data)
        if answer := self._socket.recv(len(data)):
            return answer
        raise ConnectionResetError


class SpiPort:
    def __init__(self, path: str) -> None:
        if sys.platform != "linux":
            raise PartError(needs_linux("an RC522"))
        from periphery import SPI  # it imports only on Linux

        self._path = path
        try:
            self._device = _SocketSPI(path) if Path(path).is_socket() else SPI(path, _MODE, _HERTZ)
        except OSError as error:
            raise PartError(f"the port {path} {_WHY_NOT_OPEN.get(error.errno or 0, _NOT_SPI)}.") from None

    def transfer(self, data: bytes) -> bytes:
        try:
            return bytes(self._device.transfer(data))
        except OSError:
            raise PartError(f"the port {self._path} stopped working. `dmesg` may say why.") from None

    def close(self) -> None:
        with suppress(OSError):
            self._device.close()
