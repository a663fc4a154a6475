"""How fast this table is: its readers, its SD card and its screens. It is checked only when it is named."""

import time
from collections.abc import Callable
from contextlib import closing

from firmware_host.doctor import exam as limits
from firmware_host.doctor.exam import Exam, Finding, Findings, Part
from firmware_host.doctor.rehearsal import rehearse
from hardware import PartError
from hardware.readers.stopwatch import Stopwatch, Times

# Past these, players would notice. A real radio takes time of its own, so the first is generous.
_SLOW_LOOK = 4  # times its bytes and the cards' power-up
_SLOW_STORE, _SLOW_SCREEN = 0.15, 0.2  # seconds; the second is for each screen


def check(exam: Exam) -> Findings:
    for seat, plug in exam.plugs.items():
        part = Part(f"speed of the reader of {exam.seat(seat)}", plug.port)
        if plug.reader != "pn532":
            yield part.untested(
                "only a PN532 is timed"
                if plug.kind.mode == "polled"
                else "it only talks, so it sets its own pace"
            )
            continue
        try:
            with closing(Stopwatch(plug.port)) as watch:
                finding = _of_a_pad(exam, seat, part, watch)
        except PartError as error:
            finding = part.unusable(error)
        yield finding
    try:
        findings = _of_a_move(exam)
    except PartError as error:
        findings = [Part("speed of a move", "the table").unusable(error)]
    yield from findings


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


def _of_a_move(exam: Exam) -> list[Finding]:
    card, liar, lit = rehearse(exam)
    part, fact = Part("speed of the SD card", str(exam.state or "no state folder")), "give --state to time it"
    findings = [part.untested(fact)]
    if exam.state:
        fact = f"LIAR is judged and safely stored in {_ms(liar.stored)}"
        cause, cure = "The card is slow or worn", "Back up, and try a card that is marked A1 or A2"
        findings = [part.warning("slow", fact, cause, cure) if liar.stored > _SLOW_STORE else part.ok(fact)]

    part = Part("speed of the screens", "the I2C bus")
    fact = (
        f"a card that is read is on its seat's screen in {_ms(card.first)}; after LIAR, "
        f"LIAR's headline is on all in {_ms(liar.headlines)}, "
        f"and they are complete in {_ms(liar.whole)}"
    )
    cause, cure = (
        "The bus runs below 100 kHz",
        "See what `liars-table doctor system` says of I2C and the core clock",
    )
    if not lit:
        return [*findings, part.untested("none answers")]
    slow = liar.whole - liar.stored > _SLOW_SCREEN * lit
    return [*findings, part.warning("slow", fact, cause, cure) if slow else part.ok(fact)]


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms"
