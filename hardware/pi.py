"""The wires of a real Raspberry Pi."""

from collections.abc import Sequence
from pathlib import Path

from gpiozero import Factory
from smbus2 import SMBus

from hardware import PartError

PWM_CLASS = Path("/sys/class/pwm")

_MODEL = Path("/proc/device-tree/model")
_DEVICES = Path("/dev")
_HEADER_CHIPS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")


def open_pins() -> Factory:
    """The back end is named, since gpiozero would fall through all of them with warnings."""
    if not (_MODEL.exists() and b"Raspberry Pi" in _MODEL.read_bytes()):
        raise PartError(
            'the config says board = "pi", and this machine is not a Raspberry Pi. '
            'Set board = "simulated" to run here with the parts emulated.'
        )
    try:
        from gpiozero.pins.lgpio import LGPIOFactory
    except (ImportError, OSError) as error:
        raise PartError(
            f"lgpio, which drives the pins, cannot be loaded ({error}). Install python3-lgpio, make the venv "
            "with --system-site-packages, and run in a folder that this user may write to."
        ) from None
    return LGPIOFactory(chip=_header_chip())


def _header_chip() -> int:
    """Found by its label, since its number differs between kernels."""
    import lgpio

    for device in sorted(_DEVICES.glob("gpiochip*")):
        number = int(device.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        *_, label = lgpio.gpio_get_chip_info(handle)
        lgpio.gpiochip_close(handle)
        if label in _HEADER_CHIPS:
            return number
    raise PartError(
        "the header's GPIO chip cannot be opened. Add this user to the group gpio, and log in again."
    )


class HeaderBus:
    """I²C on GPIO 2 and 3. It is opened when first used, so a table without it still plays."""

    def __init__(self) -> None:
        self._bus: SMBus | None = None

    def read_byte(self, address: int) -> int:
        return self._open().read_byte(address)

    def write_byte(self, address: int, value: int) -> None:
        self._open().write_byte(address, value)

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        self._open().write_i2c_block_data(address, register, data)

    def _open(self) -> SMBus:
        if self._bus is None:
            self._bus = SMBus(str(_DEVICES / "i2c-1"))
        return self._bus
