"""The wires of a real Raspberry Pi. Every path is under ROOT, so that a stand-in tree can take its place."""

import os
import struct
import time
from collections.abc import Sequence
from contextlib import chdir, suppress
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from hardware import NotYet, PartError
from hardware.pins import DEBOUNCE, Pins

if TYPE_CHECKING:
    from smbus2 import SMBus

Backend = Literal["gpiod", "lgpio", "rpi.gpio"]

ROOT = Path("/")

_HEADER_CHIPS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")
_PIN_CONTROLLERS = ("soc/gpio@*", "axi/pcie@*/rp1/gpio@*")  # in the device tree: up to the Pi 4, and the Pi 5


def model() -> str | None:
    file = ROOT / "proc/device-tree/model"
    name = file.read_text(errors="replace").strip("\0\n") if file.exists() else ""
    return name if "Raspberry Pi" in name else None


def require_a_pi() -> str:
    if name := model():
        return name
    raise PartError(
        'the config says board = "pi", and this machine is not a Raspberry Pi. '
        'Set board = "simulated" to run here with the parts emulated.'
    )


def is_a_pi_5() -> bool:
    return any(name in (model() or "") for name in ("Pi 5", "Module 5"))


def pwm_class() -> Path:
    return ROOT / "sys/class/pwm"


def pwm_pins() -> set[int] | None:
    """The pins that the firmware gave to the hardware PWM at boot, or None if no stock overlay did.

    It is known from the start, however late the PWM's driver loads.
    """
    for controller in _PIN_CONTROLLERS:
        for file in ROOT.glob(f"proc/device-tree/{controller}/pwm_pins/brcm,pins"):
            return {pin for (pin,) in struct.iter_unpack(">I", file.read_bytes())}
    return None


def i2c_device(number: int) -> Path:
    return ROOT / f"dev/i2c-{number}"


def has_a_gpio_bus(number: int) -> bool:
    """Whether the overlay i2c-gpio made that bus at boot. It is known however late the driver loads."""
    return (ROOT / f"proc/device-tree/i2c@{number:x}").exists()


def i2c_khz() -> int | None:
    """The speed that the firmware set for the header's bus at boot."""
    file = ROOT / "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"
    return int.from_bytes(file.read_bytes()) // 1000 if file.exists() else None


def header_uart() -> str:
    """The UART on GPIO 14 and 15. A Pi 5's serial0 is another one: its debug socket."""
    return str(ROOT / ("dev/ttyAMA0" if is_a_pi_5() else "dev/serial0"))


def consoles() -> list[str]:
    file = ROOT / "sys/class/tty/console/active"
    return file.read_text().split() if file.exists() else []


def serial_ports() -> list[str]:
    """One name for each port, which for USB says where it is plugged in, and so lasts."""
    names = _by_path("serial", "*")
    for port in sorted((*ROOT.glob("dev/ttyUSB*"), *ROOT.glob("dev/ttyACM*"))):
        names.setdefault(port.resolve(), port)
    header = Path(header_uart())
    if header.exists() and header.resolve().name not in consoles():
        names[header] = header
    return list(map(str, names.values()))


def keyboards() -> list[str]:
    """Those on USB, any of which may be a reader. Each is named by its socket, so alike ones differ."""
    return list(map(str, _by_path("input", "*usb*-event-kbd").values()))


def _by_path(folder: str, pattern: str) -> dict[Path, Path]:
    """Newer systems list each USB device twice, once with its speed in the name."""
    names: dict[Path, Path] = {}
    for link in sorted(
        ROOT.glob(f"dev/{folder}/by-path/{pattern}"), key=lambda link: ("usbv" in link.name, link)
    ):
        names.setdefault(link.resolve(), link)
    return names


def open_pins(backend: Backend) -> Pins:
    """The back end is named, since gpiozero would fall through all of them with warnings."""
    require_a_pi()
    return {"gpiod": _gpiod, "lgpio": _lgpio, "rpi.gpio": _rpi_gpio}[backend]()


def _gpiod() -> Pins:
    chip = _headers_chip()
    from hardware.gpiod_pins import GpiodPins

    return GpiodPins(os.fspath(chip), with_pwm=cache(_lgpio))


def _lgpio() -> Pins:
    import tempfile

    from hardware.gpiozero_pins import GpiozeroPins

    try:
        # As it loads, it makes and opens a pipe in the working directory, which may not be ours to write to.
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            from gpiozero.pins.lgpio import LGPIOFactory
    except (ImportError, OSError) as error:
        raise PartError(
            f"lgpio cannot be loaded ({error}). Install python3-lgpio, and make the venv with "
            "--system-site-packages."
        ) from None
    return GpiozeroPins(LGPIOFactory(chip=int(_headers_chip().name.removeprefix("gpiochip"))))


def _headers_chip() -> Path:
    """It is found by its label, since its number differs between kernels."""
    try:
        from gpiod import Chip
    except ImportError as error:
        raise PartError(
            f"gpiod, which drives the pins, cannot be loaded ({error}). Run `sudo ./install.sh` again."
        ) from None
    for device in (devices := sorted(ROOT.glob("dev/gpiochip*"))):
        with suppress(OSError), Chip(os.fspath(device)) as chip:
            if chip.get_info().label in _HEADER_CHIPS:
                return device
    raise _no_pins(devices)


def _no_pins(devices: list[Path]) -> NotYet:
    closed = next((device for device in devices if not os.access(device, os.R_OK | os.W_OK)), None)
    if closed is None:
        return NotYet(
            "the kernel offers no GPIO for the header. If its driver does not load soon, see `dmesg`."
        )
    if closed.stat().st_gid == 0:
        return NotYet(
            f"{closed} is still root's alone. If udev does not hand it over soon, "
            "run `sudo liars-table install`."
        )
    return NotYet(f"{closed} may not be opened. Add this user to the group gpio, and log in again.")


def _rpi_gpio() -> Pins:
    from hardware.gpiozero_pins import GpiozeroPins

    if is_a_pi_5():
        raise PartError("RPi.GPIO does not work on a Pi 5. Take the line `backend` out of the config.")
    try:
        from gpiozero.pins.rpigpio import RPiGPIOFactory, RPiGPIOPin
    except (ImportError, RuntimeError) as error:
        raise PartError(
            f"RPi.GPIO cannot be loaded ({error}). Install the extra `rpi-gpio`, or take the line `backend` "
            "out of the config."
        ) from None
    if os.geteuid() and not os.access(ROOT / "dev/gpiomem", os.R_OK | os.W_OK):
        raise _no_pins(list(ROOT.glob("dev/gpiomem")))

    class SettledPin(RPiGPIOPin):  # type: ignore[misc]
        def _call_when_changed(self, channel: int) -> None:
            # RPi.GPIO tells of a bounce's first edge and drops its last, so the level is read after it.
            time.sleep(DEBOUNCE)
            super()._call_when_changed(channel)

    factory = RPiGPIOFactory()
    factory.pin_class = SettledPin
    return GpiozeroPins(factory)


class HeaderBus:
    """An I²C bus: number 1 is on GPIO 2 and 3. It is opened at first use, so a table without it plays on."""

    def __init__(self, number: int = 1) -> None:
        self._device = i2c_device(number)

    def write(self, address: int, data: bytes) -> None:
        from smbus2 import i2c_msg

        self._bus.i2c_rdwr(i2c_msg.write(address, data))

    def read(self, address: int, count: int) -> bytes:
        from smbus2 import i2c_msg

        self._bus.i2c_rdwr(message := i2c_msg.read(address, count))
        return bytes(message)

    def read_byte(self, address: int) -> int:
        return self._bus.read_byte(address)

    def write_byte(self, address: int, value: int) -> None:
        self._bus.write_byte(address, value)

    def read_i2c_block_data(self, address: int, register: int, length: int) -> list[int]:
        return self._bus.read_i2c_block_data(address, register, length)

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        self._bus.write_i2c_block_data(address, register, data)

    @cached_property
    def _bus(self) -> "SMBus":
        from smbus2 import SMBus

        return SMBus(os.fspath(self._device))
