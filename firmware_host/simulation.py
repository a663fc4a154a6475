"""A whole table with nobody at it: the daemon on the simulated board, in lockstep with simulated hands."""

import random
import sqlite3
import time
from collections.abc import Callable

from firmware_host import Fault
from firmware_host.config import Config, Seat
from firmware_host.daemon import Daemon
from firmware_host.players.hands import Hands
from firmware_host.referee.entries import Tag
from firmware_host.referee.inputs import Button, Edge, Look, Tick
from firmware_host.simulated_board import SimulatedBoard
from hardware.layout import LAYOUTS

_NAMES = ("Ann", "Bob", "Cleo", "Dev", "Eva", "Finn")
_FRAME = 0.05
_STUCK_AFTER = 30.0


def table_for(players: int) -> Config:
    seats = tuple(Seat(name, reader="pn532") for name in _NAMES[:players])
    return Config("simulated", seats, "direct" if players <= len(LAYOUTS["direct"].buttons) else "expander")


class SimulatedTable(Hands):
    """Its clock moves only when the players wait, so a seed gives the same game on any machine.

    Unless it is `fast`, their waiting takes real time as well.
    """

    def __init__(
        self,
        config: Config,
        board: SimulatedBoard,
        database: sqlite3.Connection,
        rng: random.Random,
        fast: bool,
    ) -> None:
        self.board, self._fast = board, fast
        self.now = 0.0
        self.on_frame: Callable[[], None] = lambda: None
        self.daemon = Daemon(config, board.wires, database, rng=rng, clock=lambda: self.now, fast=fast)
        self.referee = self.daemon.referee

    def push(self, seat: int, button: Button, down: bool) -> None:
        self.board.push(seat, button, down)
        while not isinstance(self.daemon.turn(0), Edge | Tick):
            pass

    def tap(self, seat: int, *tags: Tag) -> None:
        pad = self.referee.pad_for(seat)
        assert pad
        for tag in tags:
            self.board.pads[pad].place(tag.uid)
        self._until_read(pad, {tag.uid for tag in tags})
        for tag in tags:
            self.board.pads[pad].lift(tag.uid)

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        while self.now < end:
            until = min(end, self.now + _FRAME, self.daemon.wake_at or end)
            due = time.monotonic() + (0 if self._fast else until - self.now)
            self.on_frame()
            while (left := due - time.monotonic()) > 0:
                self.daemon.turn(left)
            if self.referee.play and self.referee.play.drum_roll:
                self.daemon.turn(_FRAME)  # its looks take real time
            self.now = max(self.now, until)
            self.daemon.handle(Tick())

    def _until_read(self, pad: int, uids: set[str]) -> None:
        # A look that is under way may have missed some of them, or be for a step that is over.
        since = self.now = self.now + 0.001
        deadline = time.monotonic() + _STUCK_AFTER
        while uids and pad in self.daemon.listening_to:
            look = self.daemon.turn(_FRAME)
            if isinstance(look, Look) and look.pad == pad and look.began >= since:
                uids -= set(look.uids)
            if time.monotonic() > deadline:
                raise Fault(
                    f"the emulated pad of seat {pad} read nothing. Is this machine overloaded? Try again."
                )
