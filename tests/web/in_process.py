"""A table with its pages on a thread of the test's, which can see and touch its emulated parts."""

import threading
from contextlib import contextmanager
from types import SimpleNamespace

from msgspec.structs import replace

from firmware_host.cli import serve
from firmware_host.cli.pages import Plan
from tests.command import PATIENCE
from tests.web.hosting import Served


class InProcess(Served):
    def __init__(self, config, state, monkeypatch):
        self._stop = SimpleNamespace(asked=False, fault=None, wake=lambda: None)
        ready, open_wires = threading.Event(), serve.open_wires

        @contextmanager
        def noting_the_board(config):
            with open_wires(config) as (wires, board):
                self.board = board
                yield wires, board
                self.pulse_at_the_end = board and board.pwm.pulse_us

        def invite(keys, reach):
            self.url, self.keys = (
                f"http://127.0.0.1:{keys.port}/",
                {"key": keys.join, "owner_key": keys.owner},
            )
            self.keys["owner_address"] = f"{self.url}owner#{keys.owner}"
            ready.set()

        monkeypatch.setattr(serve, "open_wires", noting_the_board)
        plan, config = Plan(0, lan=False, phones=True), replace(config, phones=True)
        server = serve.Server(config, state, plan, self._stop, fast=True, ports=["none"], invite=invite)
        self._thread = threading.Thread(target=server.run, daemon=True)
        self._thread.start()
        assert ready.wait(PATIENCE)

    def close(self):
        """As SIGTERM does."""
        self._stop.asked = True
        self._stop.wake()
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive()
