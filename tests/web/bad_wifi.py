"""A proxy on loopback. It delays what passes, and now and then cuts a connection or lets it go silent."""

import random
import socket
import threading
import time
from collections import Counter
from contextlib import suppress
from urllib.parse import urlsplit


class BadWifi:
    def __init__(self, url):
        self._to = ("127.0.0.1", urlsplit(url).port)
        self._rng, self._luck = random.Random(0), random.Random(31)
        self._listener, self._lines, self._silent = socket.create_server(("127.0.0.1", 0)), [], set()
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        self.delay = self.cuts = self.silences = 0  # seconds at most, and shares of what passes
        self.is_down, self.harm = False, Counter()
        threading.Thread(target=self._accept, daemon=True).start()

    def silence_every_connection(self):
        self._silent.update(self._lines)

    def close(self):
        for line in (self._listener, *self._lines):
            _cut(line)

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                try:
                    far = socket.create_connection(self._to)
                except OSError:
                    near.close()
                    continue
                self._lines += near, far
                for line in (near, far):
                    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65_536)) and not self.is_down:
                # This seed begins with a cut, so even a short game has one.
                luck = self._luck.random() if self.cuts or self.silences else 1
                if luck < self.cuts:
                    self.harm["cut"] += 1
                    break
                if luck < self.cuts + self.silences:
                    self.harm["silenced"] += 1
                    self._silent.update((source, sink))
                if source not in self._silent:
                    time.sleep(self._rng.uniform(0, self.delay))
                    sink.sendall(data)
        _cut(source)
        if sink not in self._silent:
            _cut(sink)


def _cut(line):
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
    line.close()
