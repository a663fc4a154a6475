"""The daemon on the simulated board, in lockstep with its players."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from firmware_host import Fault
from firmware_host.config import Config
from firmware_host.daemon.daemon import Daemon
from firmware_host.model.inputs import Button, Edge, Look, Tick
from firmware_host.simulation.board import SimulatedBoard
from firmware_host.simulation.company import Company, enrol_the_dealers_cards
from firmware_host.storage.database import Database
from firmware_host.storage.folder import open_state

_FRAME = 0.05
_STUCK_AFTER = 30.0


class SimulatedTable(Company):
    """Its clock moves only when the players wait, so a seed gives the same game on any machine."""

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
        self._unread: set[tuple[int, str]] = set()

    def push(self, seat: int, button: Button, down: bool) -> None:
        self.board.push(seat, button, down)
        while not isinstance(self.loop.turn(0), Edge | Tick):
            pass

    def lay(self, pad: int, uid: str, down: bool) -> None:
        self.board.lay(pad, uid, down)
        (self._unread.add if down else self._unread.discard)((pad, uid))

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        self._read_the_pads()
        while self.now < end:
            self.daemon.board.take_up_late_parts()
            until = min(end, self.now + _FRAME, self.loop.wake_at or end)
            due = time.monotonic() + (until - self.now if self.in_real_time else 0)
            self.on_frame()
            while (left := due - time.monotonic()) > 0:
                self.loop.turn(left)
            if self.referee.table().phase in ("drum-roll", "counting"):
                self.loop.turn(_FRAME)  # its looks take real time
            self.now = max(self.now, until)
            self.loop.handle(Tick())

    def _read_the_pads(self) -> None:
        # A look that is under way may have missed some of the cards, or be for a step that is over.
        since = self.now = self.now + 0.001 * bool(self._unread)
        deadline = time.monotonic() + _STUCK_AFTER
        while any(pad in self.loop.reaction.listen_to for pad, _ in self._unread):
            if isinstance(look := self.loop.turn(_FRAME), Look) and look.began >= since:
                self._unread -= {(look.pad, uid) for uid in look.uids}
            if time.monotonic() > deadline:
                raise Fault("an emulated pad read nothing. Is this machine overloaded? Try again.")


@contextmanager
def simulated_table(config: Config, state: Path, rng: random.Random, fast: bool) -> Iterator[SimulatedTable]:
    """With every game's cards enrolled. Its daemon has yet to be opened."""
    with open_state(state) as database, closing(SimulatedBoard(config)) as board:
        enrol_the_dealers_cards(database, len(config.seat))
        with closing((table := SimulatedTable(config, board, database, rng, fast)).daemon):
            yield table
