"""An SPI device with an emulated chip behind it: a socket on which each packet is one transfer."""

import select
import socket
import threading
from contextlib import ExitStack, suppress
from tempfile import TemporaryDirectory
from typing import Protocol


class Chip(Protocol):
    def transfer(self, sent: bytes) -> bytes: ...


class SpiSocket:
    def __init__(self, chip: Chip) -> None:
        self._chip, self._parts = chip, ExitStack()
        self.path = self._parts.enter_context(TemporaryDirectory(prefix="liars-table-")) + "/spidev0.0"
        self._listener = self._parts.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET))
        self._listener.bind(self.path)
        self._listener.listen()
        self._stopped, self._stop = socket.socketpair()
        self._thread = threading.Thread(target=self._serve, name=f"spi {self.path}", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.close()
        self._thread.join()
        self._parts.close()

    def _serve(self) -> None:
        hosts: list[socket.socket] = []
        while self._stopped not in (
            ready := select.select([self._stopped, self._listener, *hosts], [], [])[0]
        ):
            for host in ready:
                if host is self._listener:
                    hosts.append(host.accept()[0])
                elif not self._answer(host):
                    hosts.remove(host)
                    host.close()
        for end in (self._stopped, *hosts):
            end.close()

    def _answer(self, host: socket.socket) -> bool:
        with suppress(OSError):
            if sent := host.recv(4096):
                return bool(host.send(self._chip.transfer(sent)))
        return False
