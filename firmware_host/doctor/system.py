"""The Pi itself: its boot config, its groups, the programs that take serial ports, and its power."""

import os

from firmware_host import service
from firmware_host.doctor import boot, programs, uart
from firmware_host.doctor.boot import INSTALL
from firmware_host.doctor.checking import Findings, Subject, TableUnderTest, text_of
from firmware_host.doctor.power import Supply
from firmware_host.model.finding import Finding
from firmware_host.service.install import UDEV_RULE
from hardware import pi

_GROUPS = ("gpio", "i2c", "dialout")


def check(table: TableUnderTest) -> Findings:
    if table.config.board != "pi":
        yield Subject("system", "this machine").untested(f"the board is {table.config.board}")
        return
    model = pi.require_a_pi()
    yield Subject("Pi", "/proc/device-tree/model").ok(model)
    yield from boot.check(table, model)
    yield from uart.check(table)
    yield _groups((*_GROUPS, "spi") if table.config.spi else _GROUPS)
    yield from _port_grabbers()
    yield Supply(table).since_boot()


def _groups(groups: tuple[str, ...]) -> Finding:
    """Of the service's user if there is one, since that is who will run the table."""
    users = {row[0]: row[2] for row in _rows("etc/passwd")}
    me = next((name for name, number in users.items() if number == str(os.geteuid())), str(os.geteuid()))
    user = service.NAME if service.NAME in users else me
    part = Subject("groups", f"the user {user}")
    joined = {row[0] for row in _rows("etc/group") if user in row[3].split(",")}
    if lacking := [group for group in groups if group not in joined and user != "root"]:
        return part.fail(
            "groups",
            f"is not in {', '.join(lacking)}",
            "Only those groups may open the pins, the buses and the serial ports",
            f"Run `sudo usermod -aG {','.join(lacking)} {user}`, and reboot",
        )
    return part.ok("may open the parts")


def _port_grabbers() -> Findings:
    not_running = "is not running as a service" if programs.are_hidden() else "is not running"
    brltty, modems = (
        Subject("brltty", "the USB serial ports"),
        Subject("ModemManager", "the USB serial ports"),
    )
    if programs.is_running("brltty"):
        cause = "It takes USB serial adapters for braille displays, and their ports vanish"
        yield brltty.fail(
            "brltty", "is running", cause, "Unless you use such a display: sudo apt remove brltty"
        )
    else:
        yield brltty.ok(not_running)
    if not programs.is_running("ModemManager"):
        yield modems.ok(not_running)
    elif (pi.ROOT / UDEV_RULE.relative_to("/")).exists():
        yield modems.ok("is told to leave the readers alone")
    else:
        cause = "It probes new serial ports as modems, and our udev rule is not installed"
        yield modems.warning("modemmanager", "is running", cause, INSTALL)


def _rows(path: str) -> list[list[str]]:
    return [line.split(":") for line in text_of(pi.ROOT / path).splitlines() if line.count(":") >= 3]
