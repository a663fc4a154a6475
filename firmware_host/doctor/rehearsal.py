"""The daemon plays a card and calls it, in silence, with a database of its own beside the real one."""

import random
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from firmware_host.daemon import Daemon
from firmware_host.doctor.bus import HUNG_AFTER
from firmware_host.doctor.exam import Exam
from firmware_host.players import liars_deck
from firmware_host.readers import pad_kind
from firmware_host.referee.cues import Refused, Tell
from firmware_host.referee.entries import CardChange, Habits
from firmware_host.referee.inputs import EndGame, Gesture, Glimpse, Input, PadsWired, StartGame
from firmware_host.storage.database import open_state
from firmware_host.storage.fittings import Fittings
from firmware_host.storage.register import Register
from hardware import PartError
from hardware.i2c import Left
from hardware.oled import Oled
from hardware.readers.kinds import KINDS

_VERDICTS = 5


class Delays(NamedTuple):
    """Seconds from an input."""

    stored: float
    first: float  # until the awaited seat has its headline
    headlines: float
    whole: float


def rehearse(exam: Exam) -> tuple[Delays, Delays, int]:
    """The medians for a card and for LIAR, and how many screens answered. Raises PartError."""
    config, cards = replace(exam.config, servo=False), liars_deck.box(len(exam.config.seat))
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix=".rehearsal-", dir=exam.state))
        database = stack.enter_context(open_state(Path(folder)))
        Register(database).change(CardChange(enrol=tuple(cards)))
        Fittings(database).save_habits(Habits(mute=True))
        wires, rng = replace(exam.wires, plugs={}), random.Random(1)
        daemon = Daemon(config, wires, database, rng=rng, clock=time.monotonic, fast=False)
        stack.enter_context(closing(daemon))
        daemon.listeners.append(_stop_at_a_refusal)
        daemon.open()
        daemon.handle(PadsWired(dict.fromkeys(config.seats, pad_kind(KINDS["pn532"]))))

        def on_turn() -> int:
            return next(seat for seat in config.seats if daemon.referee.step(seat) == "play")

        counts, calls = [], []
        for card in cards[:_VERDICTS]:
            daemon.handle(StartGame("liars-deck", {}))
            _timed(daemon, Gesture(1, "ok"))
            counts.append(_timed(daemon, Glimpse(on_turn(), (card.uid,), time.monotonic())))
            _timed(daemon, Gesture(on_turn(), "ok"))
            calls.append(_timed(daemon, Gesture(on_turn(), "liar")))
            daemon.handle(EndGame())
        lit = sum(isinstance(part, Oled) for part in daemon.board.bus.working)
    return _usual(counts), _usual(calls), lit


def _timed(daemon: Daemon, happening: Input) -> Delays:
    began = time.monotonic()
    daemon.handle(happening)
    seconds = [time.monotonic() - began]
    for left, only_first in ((Left.URGENT, True), (Left.URGENT, False), (Left.THE_REST, False)):
        if not daemon.board.bus.wait_until_current(HUNG_AFTER, left, only_first):
            raise PartError("The I2C bus hangs. Run `liars-table doctor screens`.")
        seconds.append(time.monotonic() - began)
    return Delays(*seconds)


def _usual(delays: list[Delays]) -> Delays:
    return Delays(*map(median, zip(*delays, strict=True)))


def _stop_at_a_refusal(tell: Tell) -> None:
    if isinstance(tell.event, Refused):
        raise PartError(f"{tell.event.reason.partition('. ')[0]}. Check the card with df and dmesg.")
