"""Plain clients of the pages."""

import http.client
import json
import socket
import threading
from contextlib import closing
from urllib.parse import urlsplit

from tests.command import PATIENCE


def ask(url, path, method="GET", body=None, source="127.0.0.1", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", urlsplit(url).port, PATIENCE, (source, 0))) as line:
        line.request(method, path, body, headers)
        answer = line.getresponse()
        return answer.status, answer.read()


def connect(url, path=None, buffer=None, token=""):
    line = socket.socket()
    line.settimeout(PATIENCE)
    if buffer:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
    line.connect(("127.0.0.1", urlsplit(url).port))
    if path:
        bearer = f"Authorization: Bearer {token}\r\n" if token else ""
        line.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{bearer}Connection: close\r\n\r\n".encode())
    return line


class Follower:
    """Keeps every byte of a stream, to its end."""

    def __init__(self, url, path, token=""):
        self._line, self._bytes = connect(url, path, token=token), b""
        while b"data: " not in self._bytes:
            self._bytes += (more := self._line.recv(65_536))
            assert more, self._bytes
        self._thread = threading.Thread(target=self._read, daemon=True)
        self._thread.start()

    def _read(self):
        with self._line:
            self._line.settimeout(None)
            self._bytes += b"".join(iter(lambda: self._line.recv(65_536), b""))

    def everything(self):
        self._thread.join(PATIENCE)
        return self._bytes.replace(b"3\r\n:\n\n\r\n", b"")  # without the heartbeats, which go by the clock

    def views(self):
        return [json.loads(line[6:]) for line in self.everything().splitlines() if line.startswith(b"data: ")]
