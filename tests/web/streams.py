"""Plain clients of the pages, and a virtual table on virtual time."""

import http.client
import json
import random
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

from firmware_host.games.dealer import shuffler
from firmware_host.simulation.board import table_for
from firmware_host.simulation.lockstep import simulated_table
from firmware_host.simulation.virtual.orders import Press, Put, Say, SitDown
from firmware_host.simulation.virtual.routes import VirtualTable
from firmware_host.storage.settings import Keys
from firmware_host.web.admission import Admission
from firmware_host.web.server import listen, serving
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


class Lockstep:
    """Time moves on only when the pads have been read and the screens sent."""

    def __init__(self, stack, folder, *, shuffle=None, rng=None, fast=True, key="", seats=6):
        config = table_for(seats)
        self.hands = stack.enter_context(simulated_table(config, folder, rng or random.Random(0), fast))
        self.board, self.daemon = self.hands.board, self.hands.daemon
        self.table = VirtualTable(
            self.daemon,
            self.board,
            self,
            config.pulses({}),
            ["person"] * 2,
            shuffle or shuffler(0),
            random.Random(0),
        )
        self.seats = self.table.seats
        self.daemon.open()
        self.tick()
        listener = stack.enter_context(listen(0, lan=False))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        admission = Admission(Keys("join", key)) if key else None
        if admission:
            self.table.let_phones_in(admission)
        stack.enter_context(serving(listener, self.table.routes(admission), self.table.feeds))

    def by_phone(self, path, token="", **body):
        """The table's thread is this one, so the request is made on another."""
        with ThreadPoolExecutor() as pool:
            asked = pool.submit(
                ask, self.url, path, "POST", json.dumps(body), authorization=f"Bearer {token}"
            )
            while not asked.done():
                self.table.go_on()
                time.sleep(0.001)
        status, said = asked.result()
        return status, json.loads(said or "{}")

    def push(self, seat, button, down):
        self.board.push(seat, button, down)

    def lay(self, pad, uid, down):
        self.hands.lay(pad, uid, down)

    def tick(self):
        self.hands.wait(0.07)
        assert self.daemon.board.bus.wait_until_current(PATIENCE)
        self.table.go_on()
        self.hands.catch_up()

    def until(self, condition):
        for _ in range(20_000):
            if condition():
                return
            self.tick()
        raise AssertionError({seat: self.seats.step(seat) for seat in self.seats.company})

    def wait(self, seconds):
        end = self.hands.now + seconds
        self.until(lambda: self.hands.now >= end)

    def order(self, order):
        self.table.orders.put((order, getattr(order, "seat", 0) in self.daemon.referee.table().phones))
        self.tick()
        self.until(lambda: not (self.seats.is_seating or self.seats.is_busy(1)))

    def sit_down(self, offer, *company):
        self.order(SitDown(company, offer))

    def answer(self, calls=True):
        """For seat 1: waits to be asked, and calls what it can or else does the least."""
        self.until(lambda: self.seats.step(1) not in ("wait", "watch"))
        self.wait(0.35)
        step, dealer, me = self.seats.step(1), self.seats.dealer, self.daemon.referee.seat(1).in_game
        form = dealer.bid_form(1, me)
        if calls and "press liar" in dealer.advice(1, me).lower() and step != "wait":
            self.order(Press(1, ("liar",)))
        elif form:
            self.order(Say(1, {field.name: field.value for field in form.fields}))
        elif step == "aim":
            self.order(Press(1, ("next",)))
        elif step in ("draw", "reveal", "play", "say", "show"):
            self.order(Put(1, (0, 1, 2, 3, 4) if step == "reveal" else (0,)))
        elif step == "bid":
            self.order(Press(1, ("ok",)))
        if (
            step in ("play", "deal", "pull", "drink", "pay", "take", "lift", "witness")
            and self.seats.step(1) == step
        ):
            self.order(Press(1, ("ok",)))
        return step
