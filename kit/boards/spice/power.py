"""The Pi's 5 V, while the servo stalls, a seat is plugged in, or a seat is shorted.

The supply is from the brief of Raspberry Pi's 15 W one, and the others are taken to be as good. The currents
of a Pi 3 and a Pi 4 are from its power-supplies.adoc. All other currents, the fuse and the modules'
capacitors are estimates.
"""

from collections.abc import Iterator, Mapping
from typing import Literal, get_args

from msgspec import Struct

from kit.boards.netlist import Footprint
from kit.boards.spice.deck import Wave
from kit.boards.spice.figures import Limit, Reading
from kit.boards.spice.signals import RIBBONS
from kit.boards.spice.table import READER, SEATS, Boards, Table

Event = Literal[
    "the servo stalls",
    "the servo is shorted",
    "a seat is plugged in",
    "a seat is shorted",
    "a socket is shorted",
]

_VOLTS, _DROOP, _RIPPLE = 5.1, 0.05, 0.12  # of an official supply: its droop is at its rated current
_PLUG = 0.02  # ohms, from the supply's plug to the Pi's rail
_LOGIC = 0.08  # amperes through the Pi's 3.3 V: twelve LEDs, the pull-ups and the chips
_SEAT, _FIELD = 0.06, 0.15  # amperes: a screen and a waiting reader, and a field on top
_STALL, _STARTING = 0.7, 1.2  # amperes: the servo's, and for its first 2 ms
_MODULES = 30e-6  # farads, on a seat's screen and reader
_SHORT = 0.05  # ohms
_AT, _END = 0.2e-3, 6e-3
_VICTIM, _READING = SEATS[0], SEATS[1]


class Pi(Struct, frozen=True):
    name: str
    amperes: float  # that it draws itself
    supply: float  # amperes that its supply is rated for
    fuse: float = 0  # ohms


ZERO_2_W, PI_4, PI_5 = Pi("Zero 2 W", 0.6, 2.5), Pi("Pi 4", 1.25, 3), Pi("Pi 5", 2.4, 5)
PI_3, PI_3_AT_REST = Pi("Pi 3", 1.34, 2.5, fuse=0.05), Pi("Pi 3 at rest", 0.4, 2.5, fuse=0.05)


class Corner(Struct, frozen=True):
    pi: Pi
    events: tuple[Event, ...]

    @property
    def limit(self) -> Limit:
        return Limit(f"{self.pi.name}: {' and '.join(self.events)}", "at least", 4.75, "V")


def corners() -> list[Corner]:
    return [
        Corner(pi, (event,))
        for pi in (ZERO_2_W, PI_4)
        for event in get_args(Event)
        if event != "the servo is shorted"
    ]


def beyond() -> list[Corner]:
    return [
        *(Corner(pi, ("the servo stalls",)) for pi in (PI_5, PI_3_AT_REST, PI_3)),
        *(Corner(pi, ("the servo stalls", "a seat is shorted")) for pi in (ZERO_2_W, PI_4)),
        *(Corner(pi, ("the servo is shorted",)) for pi in (ZERO_2_W, PI_4)),
    ]


def simulate(boards: Boards, corner: Corner) -> dict[str, Wave]:
    table = Table(boards, sign=-1)
    rail = table.pad(table.header, 2)
    supply = table.add("V", "supply", 0, _VOLTS - _RIPPLE / 2)
    ohms = _VOLTS * _DROOP / corner.pi.supply + _PLUG + corner.pi.fuse
    table.chain("supply", "pi", ("R", ohms), ("L", 1e-6))
    table.capacitor("pi", "0", 47e-6)
    table.add("I", "pi", 0, corner.pi.amperes + _LOGIC)
    table.chain("pi", rail, ("R", 0.01), ("L", 20e-9))
    for limiter in table.base.all("TPS2552"):
        ends = (table.pad(limiter, pad) for pad in (1, 6))
        table.add("X", *ends, "limiter", amps=_most(table, limiter))
    happened = table.steps(0, [(_AT, 1)], edge=50e-9)

    def close(one: str, other: str) -> None:
        after = table.node()
        table.add("L", one, after, 30e-9)
        table.add("R", one, after, 10)
        table.add("B", after, other, i=f"v({after},{other})*v({happened})/{_SHORT}")

    reader, servo = table.seat[READER], table.pad(table.base.one("servo-pins"), 2)
    for seat in SEATS:
        five, ground = table.pad(reader, 2, seat), table.ground(seat)
        table.plug(seat, RIBBONS[0], askew=seat == _VICTIM and "a seat is plugged in" in corner.events)
        table.add("C", five, ground, _MODULES)
        table.add("B", five, ground, i=f"{_SEAT + _FIELD * (seat == _READING)}*tanh(v({five},{ground}))")
    for event in corner.events:
        match event:
            case "the servo stalls":
                amperes = table.steps(0, [(_AT, _STARTING), (_AT + 2e-3, _STALL)], edge=10e-6)
                table.add("G", servo, 0, amperes, 0, 1)
            case "the servo is shorted":
                table.chain(servo, "lead", ("R", 0.1), ("L", 200e-9))
                close("lead", "0")
            case "a seat is plugged in":
                # Askew, so that PLUGGED has switched the 5 V fully on before that wire touches.
                close("gap", table.pad(reader, 2, _VICTIM))
            case "a seat is shorted":
                close(table.pad(reader, 2, _VICTIM), table.ground(_VICTIM))
            case "a socket is shorted":
                close(table.pad(table.socket(_VICTIM), 1), "0")
    neighbour = f"v({table.pad(reader, 2, _READING)}) - v({table.ground(_READING)})"
    return table.run(_END, 5e-6, {"Pi": "v(pi)", "supply": f"-i({supply})", "reader": neighbour})


def _most(table: Table, limiter: Footprint) -> float:
    """The data sheet's highest limit for the resistor on its ILIM."""
    (ohms,) = (
        part.amount for part in table.base.footprints for ends in part.resistors() if limiter.nets[5] in ends
    )
    return float(22.98 / (0.99 * ohms / 1e3) ** 0.94)


def measure(corner: Corner, waves: Mapping[str, Wave]) -> Iterator[Reading]:
    yield Limit("At the reader whose field is on", "at least", 4, "V"), waves["reader"].values.min()
    drawn = Limit(f"{corner.pi.name}: drawn from its supply", "at most", corner.pi.supply, "A")
    yield drawn, waves["supply"].values.max()
    yield corner.limit, waves["Pi"].values.min()
