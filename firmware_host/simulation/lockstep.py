"""The daemon on the simulated board, in lockstep with its players."""

import math
import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from firmware_host import Fault
from firmware_host.config import Config
from firmware_host.daemon.daemon import Daemon
from firmware_host.model.inputs import Button, Look, Tick
from firmware_host.simulation.board import SimulatedBoard
from firmware_host.simulation.players import SimulatedPlayers, enrol_every_card
from firmware_host.storage.database import Database
from firmware_host.storage.folder import open_state

_FRAME = 0.05
_STUCK_AFTER = 30.0


class SimulatedTable(SimulatedPlayers):
    """Its clock moves only when the players wait and no look is under way.

    So a seed gives the same game on any machine.
    """

    def __init__(
        self,
        config: Config,
        board: SimulatedBoard,
        database: Database,
        rng: random.Random,
        fast: bool,
    ) -> None:
        self.board, self.in_real_time = board, False
        self.on_frame: Callable[[], None] = lambda: None
        self.daemon = Daemon(config, board.wires, database, rng, lambda: self.now, fast)
        self.referee, self.loop = self.daemon.referee, self.daemon.loop
        self.loop.outputs.strict = True  # a simulation hides no failure
        board.reader_clock.skips_waits = True
        self._lying: set[tuple[int, str]] = set()
        self._found_empty: set[int] = set()  # pads, at their last look since the table began to listen

    def push(self, seat: int, button: Button, down: bool) -> None:
        self.board.push(seat, button, down)
        self.catch_up()

    def lay(self, pad: int, uid: str, down: bool) -> None:
        self.board.lay(pad, uid, down)
        (self._lying.add if down else self._lying.discard)((pad, uid))

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        while self.now < end:
            self.daemon.board.take_up_late_parts()
            wake_at = math.inf if self.loop.wake_at is None else self.loop.wake_at
            until = max(self.now, min(end, self.now + _FRAME, wake_at))
            due = time.monotonic() + until - self.now
            self.on_frame()
            if self.in_real_time:
                time.sleep(max(0, due - time.monotonic()))
            self.now = until
            if wake_at <= until:
                self.loop.handle(Tick())
            self.catch_up()
            self._look_at_the_pads()

    def catch_up(self) -> None:
        """Acts on all that the parts have reported. Unlike a turn of the loop, it starts no look."""
        while not self.loop.inbox.empty():
            self.loop.handle(self.loop.inbox.get())
        self._found_empty &= self._polled_pads()

    def _look_at_the_pads(self) -> None:
        """Once at each where a look could matter. Time stands still until the last look has ended."""
        deadline = time.monotonic() + _STUCK_AFTER
        if self.referee.table().phase in ("drum-roll", "counting"):
            self._found_empty.clear()  # there every look is counted
        done = self._found_empty - {pad for pad, _ in self._lying}
        while self._polled_pads() - done:
            polled = self._polled_pads()
            while not (isinstance(look := self.loop.turn(_STUCK_AFTER), Look) and look.pad in polled):
                if time.monotonic() > deadline:
                    raise Fault("an emulated pad read nothing. Is this machine overloaded? Try again.")
            done.add(look.pad)
            (self._found_empty.discard if look.uids else self._found_empty.add)(look.pad)
            self.catch_up()

    def _polled_pads(self) -> set[int]:
        kinds = self.daemon.readers.kinds
        return {pad for pad in self.loop.reaction.listen_to if kinds[pad].mode == "polled"}


@contextmanager
def simulated_table(config: Config, state: Path, rng: random.Random, fast: bool) -> Iterator[SimulatedTable]:
    """With every game's cards enrolled. Its daemon has yet to be opened."""
    with open_state(state) as database, closing(SimulatedBoard(config)) as board:
        enrol_every_card(database, len(config.seat), config.rules)
        with closing((table := SimulatedTable(config, board, database, rng, fast)).daemon):
            yield table
