"""How fast this table is: its readers, its SD card and its screens. It is checked only when it is named."""

from contextlib import closing
from functools import partial

from engine.seats import FEWEST_SEATS
from firmware_host.doctor import kit_parts, sockets
from firmware_host.doctor.checking import Findings, Subject, TableUnderTest
from firmware_host.doctor.timed_moves import time_the_moves
from firmware_host.model.finding import Finding
from hardware import PartError
from hardware.readers.kinds import Plug
from hardware.readers.shared_line import SocketPlug
from hardware.readers.stopwatch import Stopwatch, Times

# Players would notice anything slower. The first limit is generous, since a real radio needs time too.
_SLOW_LOOK = 4  # times its bytes and the cards' power-up
_SLOW_STORE, _SLOW_SCREEN = 0.15, 0.2  # seconds; the second is for each screen


def check(table: TableUnderTest) -> Findings:
    powered = sockets.present(table, table.config.seats, powered=True)
    for seat, plug in table.plugs.items():
        if isinstance(plug, SocketPlug) and seat not in powered:
            continue
        name = f"speed of the reader of {table.seat(seat)}"
        part = kit_parts.reader(seat, name) if isinstance(plug, SocketPlug) else Subject(name, plug.port)
        yield part.tried(partial(_of_a_reader, table, part, seat, plug))
    if len(powered) < FEWEST_SEATS:
        yield Subject("speed of a move", "the sockets").untested(f"a game needs {FEWEST_SEATS} seats")
        return
    try:
        yield from _of_a_move(table)
    except PartError as error:
        yield Subject("speed of a move", "the table").unusable(error)


def _of_a_reader(table: TableUnderTest, part: Subject, seat: int, plug: Plug) -> Finding:
    if plug.kind.mode != "polled":
        return part.untested("it only talks, so it sets its own pace")
    if plug.reader != "pn532":
        return part.untested("only a PN532 is timed")
    if isinstance(plug, SocketPlug):  # the seat stays selected, and the stopwatch opens the UART for itself
        with closing(plug.driver()) as reader:
            reader.check()
        plug.line.close()
    with closing(Stopwatch(plug.port)) as watch:
        if table.builder:
            table.builder.do(f"Take every card off the pad of {table.seat(seat)}.")
            table.wait_for(lambda: not watch.cards())
        first = times = watch.time_looks()
        if table.builder:
            table.builder.do("Fan five cards on it, and leave them there.")
            table.wait_for(lambda: watch.cards() >= 5)
            times = watch.time_looks()
    fact = f"a look{'' if times.cards else ' with no card'} takes {_ms(times.look)}"
    fact += f", {times.look / times.least:.2f} times its bytes and 5 ms"
    if times.cards:
        fact += f"; listing {times.cards} takes {_ms(times.listing)}{_after_landing(first, times)}"
    if times.look > _SLOW_LOOK * times.least:
        cause = "Its USB adapter holds bytes back, as an FTDI does for 16 ms, or its line is noisy"
        return part.warning("slow", fact, cause, "Set the adapter's latency_timer to 1, or try another one")
    return part.ok(fact)


def _after_landing(empty: Times, full: Times) -> str:
    """The worst case, since a landing cannot be timed: the cards just miss one look."""
    if empty.cards:
        return ""
    one, five = (_ms(empty.look + seconds) for seconds in (full.first_card, full.last_card))
    return f"; once they land, the first is read within {one} and the last within {five}"


def _of_a_move(table: TableUnderTest) -> Findings:
    card, liar, lit = time_the_moves(table)
    part = Subject("speed of the SD card", str(table.state or "no state folder"))
    fact = f"LIAR is judged and safely stored in {_ms(liar.stored)}"
    if not table.state:
        yield part.untested("give --state to time it")
    elif liar.stored > _SLOW_STORE:
        yield part.warning(
            "slow", fact, "The card is slow or worn", "Back up, and try a card that is marked A1 or A2"
        )
    else:
        yield part.ok(fact)

    part = Subject("speed of the screens", "the I2C bus")
    fact = (
        f"a card that is read is on its seat's screen in {_ms(card.first)}; after LIAR, "
        f"LIAR's headline is on all in {_ms(liar.headlines)}, and they are complete in {_ms(liar.whole)}"
    )
    if not lit:
        yield part.untested("none answers")
    elif liar.whole - liar.stored > _SLOW_SCREEN * lit:
        cure = "See what `liars-table doctor system` says of I2C and the core clock"
        yield part.warning("slow", fact, "The bus runs below 100 kHz", cure)
    else:
        yield part.ok(fact)


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms"
