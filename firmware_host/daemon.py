"""The main loop: one queue in, the referee, the journal, and only then the outputs."""

import random
import sqlite3
from collections.abc import Callable, Set
from queue import Empty, SimpleQueue

from firmware_host.board import Board
from firmware_host.config import Config
from firmware_host.keeper import Keeper
from firmware_host.outputs import Outputs
from firmware_host.referee.cues import Reaction, Tell, earliest
from firmware_host.referee.inputs import Closing, Input, Look, PadHealth, PadsWired, Tick
from firmware_host.storage.backups import Backups
from firmware_host.storage.database import folder_of
from firmware_host.wires import Wires, spare_ports

_READERS_REPORT_WITHIN = 5.0


class Daemon:
    def __init__(
        self,
        config: Config,
        wires: Wires,
        database: sqlite3.Connection,
        *,
        rng: random.Random,
        clock: Callable[[], float],
        fast: bool,
    ) -> None:
        self.clock = clock
        self.inbox: SimpleQueue[Input] = SimpleQueue()
        self.listeners: list[Callable[[Tell], None]] = []
        self.watchers: list[Callable[[], None]] = []  # called once the cues of a change have been played
        self._backups = Backups(folder_of(database))
        self._keeper = Keeper(database, config.setup(fast), rng, self._backups.soon)
        self.referee, self.journal = self._keeper.referee, self._keeper.journal
        self._config, self._wires, self._fittings = config, wires, self._keeper.fittings
        self._reaction = Reaction()
        self.shut_down = False  # a seat has asked for it
        self.board = Board(config, wires, config.pulses(self._fittings.pulses()), self.inbox.put, clock)
        self._readers = self.board.readers
        self._outputs = Outputs(self.board, clock)

    @property
    def wake_at(self) -> float | None:
        return earliest(self._reaction.wake_at, self._outputs.wake_at)

    @property
    def listening_to(self) -> Set[int]:
        return self._reaction.listen_to

    def open(self) -> None:
        """Waits for each reader's first word, so that the table is ready when it says so."""
        self._wire_the_pads()
        health: dict[int, bool] = {}
        while health.keys() != self._readers.kinds.keys():
            try:
                news = self.inbox.get(timeout=_READERS_REPORT_WITHIN)
            except Empty:
                break
            if isinstance(news, PadHealth):
                health[news.pad] = news.working
        working = {pad for pad in health if health[pad]}
        self._react(self._keeper.store(self.referee.open(self._readers.kinds, working, self.clock())))
        for news in self.board.news_of_the_panels():
            self.handle(news)

    def turn(self, patience: float | None) -> Input:
        """Waits for one input, for so many seconds or for ever, and acts on it."""
        self._readers.pads.look()
        try:
            happening = self.inbox.get(timeout=patience)
        except Empty:
            happening = Tick()
        if isinstance(happening, Look):
            self._readers.pads.look_taken_in(happening.pad)
        self.handle(happening)
        return happening

    def handle(self, happening: Input) -> None:
        self._react(self._keeper.handle(happening, self.clock()))

    def turn_when_due(self, at_the_latest: float | None = None) -> Input:
        wake_at = earliest(self.wake_at, at_the_latest)
        return self.turn(None if wake_at is None else max(0, wake_at - self.clock()))

    def wind_down(self) -> None:
        """Plays out a scene without its pauses, since a pull that is stored would never be told again."""
        self.handle(Closing())
        while self.referee.play and self.referee.play.scenes.beat:
            self.turn_when_due()

    def close(self) -> None:
        self.board.close()
        self._backups.close()

    def _react(self, reaction: Reaction) -> None:
        self.shut_down |= reaction.shut_down
        self._reaction = reaction
        self._readers.pads.listen_to(reaction.listen_to, reaction.expected)  # before anybody is asked
        for cue in reaction.cues:
            if isinstance(cue, Tell):
                for listener in self.listeners:
                    listener(cue)
            else:
                self._outputs.play(cue)
        self._outputs.catch_up()
        for watcher in self.watchers if reaction.cues else ():
            watcher()
        if reaction.surveying != (self._readers.survey is not None):
            if reaction.surveying:
                self._readers.begin_survey(lambda: spare_ports(self._wires.plugs))
            else:
                self._wire_the_pads()
            self.handle(PadsWired(self._readers.kinds))

    def _wire_the_pads(self) -> None:
        self._readers.wire(self._config.with_found(self._wires.plugs, self._fittings.readers()))
