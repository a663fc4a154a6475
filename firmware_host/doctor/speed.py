"""How fast this table is: its readers, its SD card and its screens. It is checked only when it is named."""

import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from firmware_host.daemon import Daemon
from firmware_host.doctor import exam as limits
from firmware_host.doctor.exam import Exam, Finding, Findings, Part
from firmware_host.players import liars_deck
from firmware_host.readers import pad_kind
from firmware_host.referee.entries import CardChange, Habits
from firmware_host.referee.inputs import EndGame, Gesture, Glimpse, Input, PadsWired, StartGame
from firmware_host.storage.database import open_state
from firmware_host.storage.fittings import Fittings
from firmware_host.storage.register import Register
from hardware import PartError
from hardware.i2c import Left
from hardware.readers.kinds import KINDS
from hardware.readers.stopwatch import Stopwatch, Times

_VERDICTS = 5
_HUNG_AFTER = 5.0

# Past these, players would notice. A real radio takes time of its own, so the first is generous.
_SLOW_LOOK = 4  # times its bytes and the cards' power-up
_SLOW_STORE, _SLOW_SCREEN = 0.15, 0.2  # seconds; the second is for each screen


def check(exam: Exam) -> Findings:
    for seat, plug in exam.plugs.items():
        part = Part(f"speed of the reader of {exam.seat(seat)}", plug.port)
        if plug.reader != "pn532":
            yield part.untested("it only talks, so it sets its own pace")
            continue
        try:
            with closing(Stopwatch(plug.port)) as watch:
                finding = _of_a_pad(exam, seat, part, watch)
        except PartError as error:
            finding = part.unusable(error)
        yield finding
    try:
        times = _rehearse(exam)
    except PartError as error:
        yield Part("speed of a move", "the pins").unusable(error)
    else:
        yield from _of_a_move(exam, times)


def _of_a_pad(exam: Exam, seat: int, part: Part, watch: Stopwatch) -> Finding:
    if exam.builder:
        exam.builder.do(f"Take every card off the pad of {exam.seat(seat)}.")
        _until(lambda: not watch.cards())
    first = times = watch.time_looks()
    if exam.builder:
        exam.builder.do("Fan five cards on it, and leave them there.")
        _until(lambda: watch.cards() >= 5)
        times = watch.time_looks()
    fact = f"a look{'' if times.cards else ' with no card'} takes {_ms(times.look)}"
    fact += f", {times.look / times.least:.2f} times its bytes and 5 ms"
    if times.cards:
        fact += f"; listing {times.cards} takes {_ms(times.listing)}{_landing(first, times)}"
    if times.look > _SLOW_LOOK * times.least:
        cause = "Its USB adapter holds bytes back, as an FTDI does for 16 ms, or its line is noisy"
        return part.warning("slow", fact, cause, "Set the adapter's latency_timer to 1, or try another one")
    return part.ok(fact)


def _landing(empty: Times, full: Times) -> str:
    """Nothing can see a card land. At worst it just misses one look, and is found in the next."""
    if empty.cards:
        return ""
    one, five = (_ms(empty.look + seconds) for seconds in (full.first_card, full.last_card))
    return f"; once they land, the first is read within {one} and the last within {five}"


def _until(done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + limits.PATIENCE
    while not done() and time.monotonic() < deadline:
        pass


def _rehearse(exam: Exam) -> dict[str, float]:
    """The daemon plays a card and calls it, in silence, with a database of its own beside the real one."""
    config, cards = replace(exam.config, servo=False), liars_deck.box(len(exam.config.seat))
    times = defaultdict[str, list[float]](list)
    with (
        tempfile.TemporaryDirectory(prefix=".rehearsal-", dir=exam.state) as folder,
        open_state(Path(folder)) as database,
    ):
        Register(database).change(CardChange(enrol=tuple(cards)))
        Fittings(database).save_habits(Habits(mute=True))
        wires, rng = replace(exam.wires, plugs={}), random.Random(1)
        with closing(Daemon(config, wires, database, rng=rng, clock=time.monotonic, fast=False)) as daemon:

            def timed(name: str, happening: Input) -> None:
                began = time.monotonic()
                daemon.handle(happening)
                for stage in _stages(daemon):
                    times[f"{name} {stage}"].append(time.monotonic() - began)

            def on_turn() -> int:
                return next(seat for seat in config.seats if daemon.referee.step(seat) == "play")

            daemon.open()
            daemon.handle(PadsWired(dict.fromkeys(config.seats, pad_kind(KINDS["pn532"]))))
            for card in cards[:_VERDICTS]:
                daemon.handle(StartGame("liars-deck", {}))
                timed("deal", Gesture(1, "ok"))
                timed("card", Glimpse(on_turn(), (card.uid,), time.monotonic()))
                timed("play", Gesture(on_turn(), "ok"))
                timed("liar", Gesture(on_turn(), "liar"))
                daemon.handle(EndGame())
            lit = len(daemon.board.bus.working)
    return {"lit": lit, **{name: median(seconds) for name, seconds in times.items()}}


def _stages(daemon: Daemon) -> Iterator[str]:
    yield "stored"
    for stage, left in (("first", Left.URGENT), ("headlines", Left.URGENT), ("whole", Left.THE_REST)):
        if not daemon.board.bus.wait_until_current(_HUNG_AFTER, left, only_first=stage == "first"):
            raise PartError("the I2C bus hangs. Run `liars-table doctor screens`.")
        yield stage


def _of_a_move(exam: Exam, times: dict[str, float]) -> Findings:
    part, stored = (
        Part("speed of the SD card", str(exam.state or tempfile.gettempdir())),
        times["liar stored"],
    )
    fact = f"LIAR is judged and safely stored in {_ms(stored)}"
    cause, cure = "The card is slow or worn", "Back up, and try a card that is marked A1 or A2"
    yield part.warning("slow", fact, cause, cure) if stored > _SLOW_STORE else part.ok(fact)

    part, lit = Part("speed of the screens", "the I2C bus"), int(times["lit"])
    if not lit:
        yield part.untested("none answers")
        return
    fact = (
        f"a card that is read is on its seat's screen in {_ms(times['card first'])}; after LIAR, "
        f"the verdict's headline is on all in {_ms(times['liar headlines'])}, "
        f"and they are complete in {_ms(times['liar whole'])}"
    )
    if times["liar whole"] - stored > _SLOW_SCREEN * lit:
        cure = "Take any i2c_arm_baudrate out of config.txt"
        yield part.warning("slow", fact, "The bus runs below 100 kHz", cure)
    else:
        yield part.ok(fact)


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms"
