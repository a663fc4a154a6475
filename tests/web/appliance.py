"""A table whose Wi-Fi is its own to set, with panels and pages. Its routes are asked on loopback alone."""

import threading
import time
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager
from queue import SimpleQueue
from random import Random

import pytest
import zxingcpp

from firmware_host.cli.open_wires import open_wires
from firmware_host.cli.pages import Pages, for_phones
from firmware_host.config import Config, Seat
from firmware_host.daemon.daemon import Daemon
from firmware_host.model.inputs import Gesture
from firmware_host.storage.folder import open_state
from firmware_host.web import network
from rig.glass import scanned
from tests.air import Air, WifiInTheAir
from tests.command import PATIENCE
from tests.web.hosting import Served
from tests.web.networks import on

HOME, HOMES_PASSWORD = "The Smiths", "correct horse"


def codes_in(picture):
    return [code.text for code in zxingcpp.read_barcodes(picture)]


class Appliance(Served):
    def __init__(self, air):
        self.air, self.is_off, self._jobs = air, False, SimpleQueue()

    def run(self, folder, config, started):
        with ExitStack() as stack:
            wires, self.board = stack.enter_context(open_wires(config))
            database = stack.enter_context(open_state(folder / "state", as_daemon=True))
            daemon = Daemon(config, wires, database, Random(1), time.monotonic, True)
            self.daemon = stack.enter_context(closing(daemon))
            self.wifi = daemon.wifi = WifiInTheAir(daemon.settings, self.air, daemon.loop.wake)
            pages = Pages(daemon, for_phones(0, config.address), self.board, lambda *_: None)
            self._pages = stack.enter_context(closing(pages))
            daemon.open()
            pages.open()
            keys, self.port = pages.invitation()[0], pages.plan.port
            self.url, self.keys = (
                f"http://127.0.0.1:{self.port}/",
                {"key": keys.join, "owner_key": keys.owner},
            )
            started.set()
            daemon.run(lambda: self.is_off, self._between_turns)

    def _between_turns(self):
        patience = self._pages.advance()
        if self._jobs.empty():
            return patience
        job, result = self._jobs.get()
        try:
            result.set_result(job())
        except Exception as error:
            result.set_exception(error)
        return 0

    def do(self, job):
        """On the table's thread."""
        self._jobs.put((job, result := Future()))
        self.daemon.loop.wake()
        return result.result(PATIENCE)

    def wait(self, seconds=30):
        self.do(lambda: self.wifi.wait(seconds))

    def order(self, do, **fields):
        return self.owner("/wifi", {"do": do, **fields})

    def go_home(self):
        assert self.order("join", name=HOME, password=HOMES_PASSWORD)[0] == 200
        self.wait()

    def press(self, *buttons):
        for button in buttons:
            self.do(lambda button=button: self.daemon.loop.handle(Gesture(1, button)))

    def panel(self):
        """Its view, and what a camera reads from its glass."""
        self.do(lambda: None)  # so that the table has had a turn since the last job
        view = self.do(lambda: self.daemon.referee.seat(1).view)
        assert self.daemon.board.bus.wait_until_current(PATIENCE)
        return view, scanned(self.board.screen(1))

    def address(self, page, host="10.42.0.1"):
        return f"http://{host}:{self.port}/{page}#{self.keys['key' if page == 'join' else 'owner_key']}"


@contextmanager
def appliance(folder, **settings):
    """It has just been switched on, and has not yet found a network."""
    (air := Air(folder)).routers[HOME] = HOMES_PASSWORD

    def look():
        return on(
            *(
                f"{name} {host}/24{'' if air.own and name == 'wlan0' else ' default'}"
                for name, _, host in air.links()
                if host
            )
        )

    config, started = Config("simulated", (Seat(), Seat()), phones=True, **settings), threading.Event()
    thread = threading.Thread(target=(table := Appliance(air)).run, args=(folder, config, started))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(network, "look", look)
        thread.start()
        assert started.wait(PATIENCE)
        try:
            yield table
        finally:
            table.is_off = True
            table.daemon.loop.wake()
            thread.join()
