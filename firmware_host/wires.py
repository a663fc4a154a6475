"""What the drivers are given to talk over: a Pi's wires, or emulated ones."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from gpiozero import Factory
from msgspec import Struct

from firmware_host.config import Config
from hardware import pi
from hardware.i2c import Bus
from hardware.readers.kinds import Plug, seat_on
from hardware.servo import HardwareServo, Servo, SoftwareServo

if TYPE_CHECKING:
    from hardware.emulated.readers import EmulatedReader


class Wires(Struct, frozen=True):
    pins: Callable[[], Factory]  # opened when first needed
    bus: Bus
    pwm_class: Path
    plugs: Mapping[int, Plug]  # the config's readers, by seat

    def servo(self, config: Config) -> Servo:
        if config.servo_pwm == "software":
            return SoftwareServo(self.pins(), config.servo_pin)
        return HardwareServo(self.pwm_class)


def spare_ports(plugs: Mapping[int, Plug]) -> list[str]:
    """This machine's serial ports, without those that the plugs take."""
    return [port for port in pi.serial_ports() if not seat_on(port, plugs)]


@contextmanager
def open_wires(config: Config) -> Iterator[tuple[Wires, Mapping[int, "EmulatedReader"]]]:
    """With the pads that are emulated, by seat."""
    if config.board == "pi":
        pi.require_a_pi()
        yield (
            Wires(cache(partial(pi.open_pins, config.backend)), pi.HeaderBus(), pi.pwm_class(), config.plugs),
            {},
        )
        return
    from firmware_host.simulated_board import SimulatedBoard

    with closing(SimulatedBoard(config)) as board:
        yield board.wires, board.pads
