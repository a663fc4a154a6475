"""The daemon plays a card and calls it, to be timed. It is muted, and has a database of its own."""

import random
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from firmware_host.daemon.daemon import Daemon
from firmware_host.doctor.bus import HUNG_AFTER
from firmware_host.doctor.checking import TableUnderTest
from firmware_host.games import GAMES
from firmware_host.model.cues import Refused, Tell
from firmware_host.model.entries import Preferences
from firmware_host.model.inputs import Button, Edge, EndGame, Input, Look, PadKind, PadsWired, StartGame, Tick
from firmware_host.outputs.output import Listener
from firmware_host.simulation.players import SimulatedPlayers, enrol_every_card
from firmware_host.storage.database import Database
from firmware_host.storage.folder import open_state
from firmware_host.storage.settings import Settings
from hardware import PartError
from hardware.i2c import Unsent
from hardware.oled import Oled

_VERDICTS = 5


class Delays(NamedTuple):
    """Seconds from an input."""

    stored: float
    first: float  # until the awaited seat has its headline
    headlines: float
    whole: float


class _TimedPlayers(SimulatedPlayers):
    """The real screens and SD card are timed. The players' own waiting takes no time, and needs no pad."""

    def __init__(self, table: TableUnderTest, database: Database) -> None:
        config, wires = replace(table.config, servo=False), replace(table.wires, plugs={})
        self.daemon = Daemon(config, wires, database, random.Random(1), lambda: self.now, fast=False)
        self.referee, self.cards, self.calls = self.daemon.referee, list[Delays](), list[Delays]()
        self.daemon.loop.outputs.append(Listener(_stop_at_a_refusal))
        self.daemon.loop.outputs.strict = True

    def push(self, seat: int, button: Button, down: bool) -> None:
        delays = self.timed(Edge(seat, button, down, self.now))
        self.calls += [delays] if button == "liar" and down else []

    def lay(self, pad: int, uid: str, down: bool) -> None:
        self.cards += [self.timed(Look(pad, (uid,), self.now))] if down else []

    def wait(self, seconds: float) -> None:
        self.now += seconds
        self.timed(Tick())

    def timed(self, happening: Input) -> Delays:
        began = time.perf_counter()
        self.daemon.loop.handle(happening)
        seconds = [time.perf_counter() - began]
        for left, only_first in ((Unsent.URGENT, True), (Unsent.URGENT, False), (Unsent.THE_REST, False)):
            if not self.daemon.board.bus.wait_until_current(HUNG_AFTER, left, only_first):
                raise PartError("The I2C bus hangs. Run `liars-table doctor screens`.")
            seconds.append(time.perf_counter() - began)
        return Delays(*seconds)

    def play_and_call(self, rng: random.Random) -> None:
        """In the first game of the list."""
        cards_before = len(self.cards)
        self.timed(StartGame(next(iter(GAMES)), {}))
        self.watch()
        self.play_out(rng, until=lambda: len(self.cards) > cards_before)
        self.press(next(seat for seat, step in self.referee.table().steps.items() if step != "wait"), "liar")
        self.timed(EndGame())


def time_the_moves(table: TableUnderTest) -> tuple[Delays, Delays, int]:
    """The medians for a card and for LIAR, and how many screens answered. Raises PartError."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix=".timing-", dir=table.state))
        database = stack.enter_context(open_state(Path(folder)))
        enrol_every_card(database, len(table.config.seats), table.config.rules)
        Settings(database).save_preferences(Preferences(mute=True))
        players = _TimedPlayers(table, database)
        stack.enter_context(closing(players.daemon)).open()
        players.timed(PadsWired(dict.fromkeys(table.config.seats, PadKind("polled", (7,), lifted_after=0))))
        for seed in range(_VERDICTS):
            table.go_on()
            players.play_and_call(random.Random(seed))
        lit = sum(isinstance(part, Oled) for part in players.daemon.board.bus.working)
    card, liar = (Delays(*map(median, zip(*each, strict=True))) for each in (players.cards, players.calls))
    return card, liar, lit


def _stop_at_a_refusal(tell: Tell) -> None:
    if isinstance(tell.event, Refused):
        raise PartError(f"{tell.event.reason.partition('. ')[0]}. Check the card with df and dmesg.")
