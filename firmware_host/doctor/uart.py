"""The UART on GPIO 14 and 15, if a reader is on it: is it on, the right one, and the table's alone?"""

from pathlib import Path

from firmware_host.doctor import programs
from firmware_host.doctor.boot import INSTALL, why_not_set_up
from firmware_host.doctor.checking import Findings, Subject, TableUnderTest
from firmware_host.model.finding import Finding
from firmware_host.service.install import boot_needs
from hardware import pi
from hardware.layout import UART_PINS

_MINI_UART, _DEBUG_SOCKET = "ttyS0", "ttyAMA10"


def check(table: TableUnderTest) -> Findings:
    if wanted := boot_needs(pi.ROOT, table.config).uart:
        yield _examine(table, pl011=wanted == "PL011")


def _examine(table: TableUnderTest, pl011: bool) -> Finding:
    device = Path(pi.header_uart())
    part = Subject("UART", "/dev/{}, on GPIO {} and {}".format(device.name, *UART_PINS))
    name, cause = device.resolve().name, why_not_set_up(table)
    if not device.exists():
        return part.fail("uart-off", "is off", cause, INSTALL)
    for seat, plug in table.config.plugs.items():
        if (pi.ROOT / plug.port.lstrip("/")).resolve().name == _DEBUG_SOCKET:
            cure = f'Give seat {seat} port = "/dev/{device.name}"'
            cause = f"On a Pi 5, {plug.port} is the debug socket"
            return part.fail("wrong-uart", f"is not the port of {table.seat(seat)}", cause, cure)
    if name in pi.consoles():
        cure = f"{INSTALL}. If it stays, take console= for that port out of the kernel's command line"
        return part.fail("console", "is the kernel's console, which garbles the readers' data", cause, cure)
    logins = (f"serial-getty@{each}.service" for each in (name, device.name))
    running = programs.units()
    if login := next((each for each in logins if each in running), None):
        return part.fail(
            "console", "has a login, which takes the readers' data", f"{login} is running", INSTALL
        )
    if name == _MINI_UART and pl011:
        fact = "is the mini UART, which can lose bytes, since Bluetooth has the better one"
        return part.warning("wrong-uart", fact, cause, INSTALL)
    return part.ok(f"is {name}, with no console on it")
