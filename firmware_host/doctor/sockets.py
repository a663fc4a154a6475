"""The kit's base board: its own I²C bus, its two expanders, and what is in each socket."""

import time
from collections.abc import Iterable
from contextlib import suppress

from firmware_host.config import WithoutABaseBoard
from firmware_host.doctor import kit_parts
from firmware_host.doctor.boot import own_bus
from firmware_host.doctor.checking import Findings, Subject, TableUnderTest
from firmware_host.model.finding import Finding
from hardware.i2c import answers
from hardware.layout import EXPANDER_ADDRESS
from hardware.sockets import SocketStates, base_board_answers

_LOOKS, _BETWEEN_LOOKS = 4, 0.02  # a limiter that is hot switches off and on


def check(table: TableUnderTest) -> Findings:
    if isinstance(table.config, WithoutABaseBoard):
        yield kit_parts.NO_BASE_BOARD
    if not (pins := table.config.sockets):
        return
    if trouble := _trouble_with_the_board(table):
        yield trouble
        return
    yield kit_parts.BASE_BOARD.ok("answers")
    for address, chip in kit_parts.expanders(pins).items():
        yield (
            chip.ok("answers")
            if answers(table.wires.led_bus, address)
            else chip.fail("missing", "does not answer")
        )
    for _ in range(_LOOKS):
        found = states(table)
        time.sleep(_BETWEEN_LOOKS)
    if found:
        yield from (_socket(table, number, found) for number in pins.plugged)


def states(table: TableUnderTest) -> SocketStates | None:
    """None if this is not the kit, or if its sockets cannot be read."""
    if table.wires.kit and not _trouble_with_the_board(table):
        with suppress(OSError):
            return table.wires.kit.sockets.read()
    return None


def present(table: TableUnderTest, seats: Iterable[int], powered: bool = False) -> list[int]:
    """On the kit, only the seats that are plugged in. The check of the sockets tells of the others."""
    if not table.config.sockets:
        return list(seats)
    found = states(table) or SocketStates()
    return [seat for seat in seats if seat in (found.powered if powered else found.plugged)]


def none_present(parts: str) -> Finding:
    return Subject(parts, "the sockets").untested("no seat is there to check")


def has_lights(table: TableUnderTest) -> bool:
    return answers(table.wires.led_bus, EXPANDER_ADDRESS)


def _trouble_with_the_board(table: TableUnderTest) -> Finding | None:
    assert table.config.sockets
    try:
        if base_board_answers(table.wires.led_bus, table.config.sockets):
            return None
    except FileNotFoundError:
        return own_bus(table, is_on=False)
    except PermissionError:
        return kit_parts.BASE_BOARD.unusable("This user is not in the group i2c. Run the doctor with sudo")
    return kit_parts.BASE_BOARD.fail("missing", "does not answer")


def _socket(table: TableUnderTest, number: int, found: SocketStates) -> Finding:
    part = kit_parts.socket(number)
    if number in found.overloaded:
        return part.fail("overloaded", "is overloaded, so its screen and its reader have no power")
    return part.ok(f"has {table.seat(number)}" if number in found.plugged else "is empty")
