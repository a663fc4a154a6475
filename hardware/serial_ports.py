"""The serial ports of this computer on which a reader may be. Listing them opens none."""

import os
import sys
from typing import TYPE_CHECKING

from hardware import pi
from hardware.readers import device_of

if TYPE_CHECKING:
    from serial.tools.list_ports_common import ListPortInfo


def serial_ports() -> list[str]:
    if sys.platform == "linux":
        return pi.serial_ports()
    # A Mac lists an adapter twice if it has the maker's driver beside Apple's, and in no fixed order.
    # The ports of an adapter that has several differ only in their names' last letter.
    ports = sorted((port.device, port.location or port.device) for port in _on_usb())
    stems = {plug: name[:-1] for name, plug in ports}
    return [name for name, plug in ports if name[:-1] == stems[plug]]


def is_there(port: str) -> bool:
    """Of one that the user has named. On Windows, asking whether it exists would open it."""
    return sys.platform == "win32" or port.startswith("socket://") or os.path.exists(port)  # noqa: PTH110


def usb_id(port: str) -> str:
    """What tells its adapter from others, as far as anything does: many have no serial number."""
    found = (each for each in _on_usb() if each.device == device_of(port))
    return next((f"{each.vid:04x}:{each.pid:04x} {each.serial_number or ''}".strip() for each in found), "")


def _on_usb() -> list["ListPortInfo"]:
    """The others are mostly Bluetooth's, and opening one of those calls its device."""
    try:
        from serial.tools.list_ports import comports

        return [port for port in comports() if port.vid is not None]
    except (AttributeError, OSError):  # Wine lacks a call, and a port may go while it is listed
        return []
