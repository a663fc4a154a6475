"""A COM port, as a file that holds the address of an emulated reader's socket."""

import socket
from pathlib import Path

from serial.urlhandler import protocol_socket


class ComPort(protocol_socket.Serial):
    def __init__(self, path, *settings, **more):
        super().__init__(Path(path).read_text(), *settings, **more)

    @property
    def in_waiting(self):
        """A port counts its bytes. Of a socket, pyserial says only whether there are any."""
        return super().in_waiting and len(self._socket.recv(4096, socket.MSG_PEEK))
