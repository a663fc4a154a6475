"""The screens' bus against I²C's Fast-mode: at the Pi, between buffer and multiplexer, and at the screen.

The limits are from the I²C table of the SH1107's data sheet, and Microchip's for 0.4 V at 3 mA. The fastest
fall and the margins on a low and a high are from memory. The Pi's timing is from Linux's i2c-bcm2835.c, and
its levels from Raspberry Pi's gpio-on-raspberry-pi.adoc.
"""

from collections.abc import Iterator, Mapping
from itertools import cycle, product

from kit.boards.spice.deck import Wave
from kit.boards.spice.figures import Limit, Reading
from kit.boards.spice.signals import BITS, FAST, RAILS, RIBBONS, SCREEN_VOLTS, SLOW, Corner, Signals
from kit.boards.spice.table import SEATS, Boards

RISE = Limit("Rise at the screen", "at most", 300, "ns")
SUNK = Limit("Current in the screen's ACK", "at most", 3, "mA")
CLOCK_LOW = Limit("SCL stays low", "at least", 1300, "ns")
ACK = Limit("ACK at the buffer, of its supply", "at most", 30, "%")
SET_UP = Limit("SDA is set up before SCL rises", "at least", 100, "ns")
_NEVER = 1e-3  # seconds, for what did not happen


def corners() -> list[Corner]:
    cases = product(RIBBONS, (SLOW, FAST), RAILS, (None, 10e3, 4.7e3))
    return [
        *(Corner(*case[:3], seat, screen_pull_up=case[3]) for case, seat in zip(cases, cycle(SEATS))),
        *(Corner(RIBBONS[0], chips, RAILS[0], selected=False) for chips in (SLOW, FAST)),
    ]


def simulate(boards: Boards, corner: Corner) -> dict[str, Wave]:
    table = Signals(boards, corner)
    table.i2c()
    # The other wires all change at once while SCL is high: each way, against each level of SDA.
    changes = [fall + 0.95 * corner.period for fall in corner.falls[:-1]]
    table.serial(changes, changes)
    table.lights(changes)
    return table.run(corner.falls[-1] + 1.4 * corner.period, 5e-9, table.probes)


def measure(corner: Corner, waves: Mapping[str, Wave]) -> Iterator[Reading]:
    places = {"Pi": corner.rail, "multiplexer": corner.rail} | (
        {"screen": SCREEN_VOLTS} if corner.selected else {}
    )
    for place, volts in places.items():
        limit = RISE if place == "screen" else Limit(f"Rise at the {place}", "at most", 300, "ns")
        for wire in ("SCL", "SDA"):
            yield limit, max(waves[f"{place} {wire}"].rise_times(0.3 * volts, 0.7 * volts), default=_NEVER)
    for place, volts in places.items():
        yield from _edges(place, volts, waves[f"{place} SCL"], waves[f"{place} SDA"])
    if corner.selected:
        yield from _levels(corner, waves)
        yield from _ack(corner, waves)
    for place in list(places)[1:]:  # the Pi keeps its own time
        yield from _timing(corner, places[place], waves[f"{place} SCL"], waves[f"{place} SDA"])


def _edges(place: str, volts: float, scl: Wave, sda: Wave) -> Iterator[Reading]:
    low, high = 0.3 * volts, 0.7 * volts
    for wire in (scl, sda):
        falls = wire.fall_times(low, high) or [_NEVER]
        yield Limit("Slowest fall", "at most", 300, "ns"), max(falls)
        if place == "screen":
            yield Limit("Fastest fall at the screen", "at least", 12, "ns"), min(falls)
        yield Limit("Undershoot", "at most", 0.3, "V"), max(0, -wire.values.min())
    extra = max(abs(len(scl.rises(level)) - len(BITS) - 1) for level in (low, volts / 2, high))
    yield Limit("Edges of SCL that are lost or doubled", "at most", 0, ""), extra


def _levels(corner: Corner, waves: Mapping[str, Wave]) -> Iterator[Reading]:
    """A low must keep 10% of the supply clear of the 30% at which it is read."""
    for fall, bit in zip(corner.falls, BITS, strict=False):
        clock_low, rise, read, clock_high, end = (
            fall + corner.period * at for at in (0.3, 0.5, 0.75, 0.94, 1)
        )
        for wire, window in (("SCL", (clock_low, rise)), *[("SDA", (read, end))] * (bit == 0)):
            pi, multiplexer, screen = (
                waves[f"{at} {wire}"].during(*window).max() for at in ("Pi", "multiplexer", "screen")
            )
            yield Limit("The Pi's low, at the buffer", "at most", 0.4, "V"), pi
            yield (
                Limit("Low at the multiplexer, of its supply", "at most", 20, "%"),
                multiplexer / corner.rail,
            )
            yield Limit("Low at the screen, of its supply", "at most", 20, "%"), screen / SCREEN_VOLTS
            yield (
                Limit("Current in the Pi's low", "at most", 3, "mA"),
                waves[f"Pi sinks {wire}"].at(window[1]),
            )
        for wire in ("SCL", *["SDA"] * (bit == 1)):
            level = waves[f"screen {wire}"].during(clock_high, end).min() / SCREEN_VOLTS
            yield Limit("High at the screen, of its supply", "at least", 80, "%"), level


def _ack(corner: Corner, waves: Mapping[str, Wave]) -> Iterator[Reading]:
    # The Pi reads SDA a quarter of a period after it has let SCL go.
    read, end = (corner.falls[BITS.index(None)] + corner.period * at for at in (0.75, 1))
    yield SUNK, waves["screen sinks"].at(read)
    yield ACK, waves["multiplexer SDA"].during(read, end).max() / corner.rail
    yield Limit("ACK at the Pi", "at most", 0.8, "V"), waves["Pi SDA"].during(read, end).max()
    arrived = max((time for time in waves["Pi SDA"].falls(0.8) if time < end), default=_NEVER)
    yield Limit("ACK is there before the Pi reads it", "at least", 100, "ns"), read - arrived


def _timing(corner: Corner, volts: float, scl: Wave, sda: Wave) -> Iterator[Reading]:
    low, high, near = 0.3 * volts, 0.7 * volts, corner.period / 4
    changes = sorted([*sda.rises(low), *sda.rises(high), *sda.falls(low), *sda.falls(high)])
    for fall, rise in zip(scl.falls(low), scl.rises(low), strict=False):
        yield CLOCK_LOW, rise - fall
        for change in changes:
            if fall - near < change < rise + near:
                yield SET_UP, rise - change
                yield Limit("SDA is held after SCL falls", "at least", 0, "ns"), change - fall
    for rise, fall in zip(scl.rises(high), scl.falls(high)[1:], strict=False):
        yield Limit("SCL stays high", "at least", 600, "ns"), fall - rise
