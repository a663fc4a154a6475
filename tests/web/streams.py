"""Plain clients of the pages, and a virtual table on virtual time."""

import http.client
import json
import random
import socket
import threading
from contextlib import closing
from urllib.parse import urlsplit

from firmware_host.players import PARTIES
from firmware_host.referee.inputs import Look
from firmware_host.simulated_board import SimulatedBoard
from firmware_host.simulation import SimulatedTable, table_for
from firmware_host.storage.database import open_state
from firmware_host.storage.register import Register
from firmware_host.virtual.dealer import shuffler
from firmware_host.virtual.orders import Press, Put, Say, SitDown
from firmware_host.virtual.table import VirtualTable
from firmware_host.web.server import listen, serving
from tests.command import PATIENCE


def ask(url, path, method="GET", body=None, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", urlsplit(url).port, timeout=PATIENCE)) as line:
        line.request(method, path, body, headers)
        answer = line.getresponse()
        return answer.status, answer.read()


def connect(url, path=None, buffer=None):
    line = socket.socket()
    line.settimeout(PATIENCE)
    if buffer:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
    line.connect(("127.0.0.1", urlsplit(url).port))
    if path:
        line.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".encode())
    return line


class Follower:
    """Keeps every byte of a stream, to its end."""

    def __init__(self, url, path):
        self._line, self._bytes = connect(url, path), b""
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
        return self._bytes

    def views(self):
        return [json.loads(line[6:]) for line in self.everything().splitlines() if line.startswith(b"data: ")]


class Lockstep:
    """Time moves on only when the pads have been read and the screens sent."""

    def __init__(self, stack, folder, *, shuffle=None, rng=None, fast=True, key="", seats=6):
        config = table_for(seats)
        database = stack.enter_context(open_state(folder))
        for party in PARTIES.values():
            Register(database).change(party.to_enrol(6))
        self.board = stack.enter_context(closing(SimulatedBoard(config)))
        self.hands = SimulatedTable(config, self.board, database, rng or random.Random(0), fast)
        self.hands._fast, self.daemon = True, self.hands.daemon
        stack.callback(self.daemon.close)
        self.table = VirtualTable(
            self.daemon,
            self.board,
            folder,
            config.pulses({}),
            ["person"] * 2,
            shuffle or shuffler(0),
            random.Random(0),
        )
        self.bar = self.table.bar
        self.daemon.open()
        self.tick()
        listener = stack.enter_context(listen(0, lan=False))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        stack.enter_context(
            serving(listener, self.table.routes(key), (self.table.feed, self.table.onlookers.feed))
        )

    def tick(self):
        self.hands.wait(0.07)
        unread = {pad for pad in self.daemon.listening_to if self.board.pads[pad]._cards}
        while unread & self.daemon.listening_to:
            look = self.daemon.turn(PATIENCE)
            if isinstance(look, Look) and look.began >= self.hands.now:
                unread.discard(look.pad)
        assert self.daemon.board.bus.wait_until_current(PATIENCE)
        self.table.go_on()
        while not self.daemon.inbox.empty():
            self.daemon.turn(0)

    def until(self, condition):
        for _ in range(20_000):
            if condition():
                return
            self.tick()
        raise AssertionError({seat: self.bar.step(seat) for seat in self.bar.company})

    def wait(self, seconds):
        end = self.hands.now + seconds
        self.until(lambda: self.hands.now >= end)

    def order(self, order):
        self.table.orders.put(order)
        self.tick()
        self.until(lambda: not (self.bar.is_seating or self.bar.is_busy(1)))

    def sit_down(self, offer, *company):
        self.order(SitDown(company, offer))

    def answer(self, calls=True):
        """For seat 1: waits to be asked, and calls what it can or else does the least."""
        self.until(lambda: self.bar.step(1) not in ("wait", "watch"))
        self.wait(0.35)
        step, dealer = self.bar.step(1), self.bar.dealer
        form = dealer.bid_form(1, step)
        if calls and "press liar" in dealer.advice(1, step).lower() and step != "wait":
            self.order(Press(1, ("liar",)))
        elif form:
            bid = {"count": form["counts"][0], "animal": form["animal"]} if "counts" in form else {}
            self.order(
                Say(
                    1, bid | ({"kind": form["kinds"][0], "total": form["total"]} if form.get("kinds") else {})
                )
            )
        elif step in ("draw", "reveal", "play"):
            self.order(Put(1, (0, 1, 2, 3, 4) if step == "reveal" else (0,)))
        elif step == "bid":
            self.order(Press(1, ("ok",)))
        if step in ("play", "deal", "pull", "drink", "pay", "take", "lift") and self.bar.step(1) == step:
            self.order(Press(1, ("ok",)))
        return step
