"""Settles board = "auto": the kit if its base board answers, and otherwise a table of phones."""

import logging
import os
import time
from collections.abc import Callable

from firmware_host import Fault
from firmware_host.config import Config, load_config
from hardware import pi
from hardware.layout import Sockets

log = logging.getLogger(__name__)

#: Seconds for which a table that starts with the Pi waits for the bus's driver and its permission.
BOOT_PATIENCE = 60.0
_BETWEEN_LOOKS = 0.1
_TRIES = 3  # a chip that a reboot caught in mid-answer holds SDA low until it has been clocked


def load_settled_config(name: str, patience: float = 0, stops: Callable[[], bool] = lambda: False) -> Config:
    """For every command that uses the parts. The board of the result is never "auto"."""
    config = load_config(name)
    if config.board != "auto":
        return config
    assert config.sockets
    if _is_the_kit(config.sockets, time.monotonic() + patience, stops):
        return config.as_the_kit()
    return config.without_a_base_board()


def _is_the_kit(sockets: Sockets, deadline: float, stops: Callable[[], bool]) -> bool:
    from hardware.sockets import base_board_answers

    device = pi.i2c_device(sockets.bus)
    # On another computer that number is some other bus, such as a monitor's.
    if not (pi.model() and (device.exists() or pi.has_a_gpio_bus(sockets.bus))):
        return False
    bus = pi.HeaderBus(sockets.bus)
    while True:
        try:
            return any(base_board_answers(bus, sockets) for _ in range(_TRIES))
        except (FileNotFoundError, PermissionError) as error:
            if device.exists() and device.stat().st_gid and not os.access(device, os.R_OK | os.W_OK):
                raise Fault(
                    f"this user may not open {device}, where the kit's base board is looked for. "
                    "Run the command with sudo."
                ) from None
            if time.monotonic() >= deadline or stops():
                # The kit takes each part up when it comes. A table of phones would never look again.
                log.warning("%s cannot be opened (%s), so this is taken for the kit.", device, error.strerror)
                return True
        time.sleep(_BETWEEN_LOOKS)
