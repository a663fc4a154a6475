"""A serial port as a socket on loopback, which pyserial opens as socket://. It has no speed."""

import socket
from contextlib import suppress


class TcpPort:
    speed = None

    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._host: socket.socket | None = None  # one at a time, as on a port
        self.path = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def fileno(self) -> int:
        return (self._host or self._listener).fileno()

    def read(self) -> bytes:
        if self._host is None:
            self._host = self._listener.accept()[0]
            self._host.setblocking(False)
            self._host.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            return b""
        with suppress(ConnectionError):
            if data := self._host.recv(4096):
                return data
        self._hang_up()
        return b""

    def write(self, data: bytes) -> None:
        if self._host:
            with suppress(ConnectionError):
                self._host.send(data)

    def close(self) -> None:
        self._hang_up()
        self._listener.close()

    def _hang_up(self) -> None:
        if self._host:
            self._host.close()
        self._host = None
