"""What a Pi's firmware does before the kernel starts: it turns its two files into the kernel's settings.

It knows only the lines that the table relies on, and shares no code with the installer's reading of them.
"""

import re
from pathlib import Path
from typing import NamedTuple

from rig import RigError
from rig.build.cache import run
from rig.build.tools import tool
from rig.card import ROOT, Card
from rig.qemu import machine

SDA_OF_BUS_1 = 2

_SECTIONS = ("all", "pi0", "pi0w", "pi02")  # that a Zero 2 W reads
_PWM_FUNCTIONS = {12: 4, 13: 4, 18: 2, 19: 2}  # the `func` that gives each pin to the PWM
_ANY_NUMBER = 0xFFFFFFFF
# QEMU's own console keeps out of the way of the names that the header's UART may have.
_CONSOLE = "console=ttyAMA10"
_FULL_UART, _MINI_UART = "ttyAMA", "ttyS"
_UART_ADDRESSES = {_FULL_UART: "7e201000", _MINI_UART: "7e215040"}

# A device's name comes from its address, so these are a Zero 2 W's.
_PI = """
/ {{
    model = "Raspberry Pi Zero 2 W Rev 1.0";
    system {{ linux,revision = <0x902120>; }};
    aliases {{
        serial0 = "/soc/serial@{uart_address}";
        serial10 = "/pl011@9000000";
        /delete-property/ serial1;
    }};
    {gpio_buses}
    pl011@9040000 {{ compatible = "rig,link"; }};
    soc {{
        compatible = "simple-bus";
        #address-cells = <1>;
        #size-cells = <1>;
        ranges = <0x7e000000 0 0x3f000000 0x1000000>;
        firmware {{ compatible = "rig,volt"; }};
        gpio@7e200000 {{ compatible = "rig,gpio"; reg = <0x7e200000 0xb4>; {pwm_pins} }};
        pwm@7e20c000 {{ compatible = "rig,pwm"; reg = <0x7e20c000 0x28>; status = "{pwm}"; }};
        i2c@7e804000 {{
            compatible = "rig,i2c";
            reg = <0x7e804000 0x1000>;
            clock-frequency = <{hertz}>;
            rig,number = <1>;
            rig,sda = <{sda}>;
            status = "{i2c}";
        }};
        serial@{uart_address} {{
            compatible = "rig,uart";
            reg = <0x{uart_address} 0x40>;
            rig,name = "{uart_name}";
            status = "{uart}";
        }};
    }};
}};
"""
_GPIO_BUS = 'i2c@{0.number:x} {{ compatible = "rig,i2c"; rig,number = <{0.number}>; rig,sda = <{0.sda}>; }};'


class GpioBus(NamedTuple):
    """An I²C bus that the overlay `i2c-gpio` makes of two plain pins."""

    number: int
    sda: int
    scl: int


class Settings(NamedTuple):
    i2c: bool = False
    i2c_hertz: int = 100_000
    pwm_pins: tuple[int, ...] = ()
    gpio_buses: tuple[GpioBus, ...] = ()
    uart: str = _MINI_UART  # the header's. Bluetooth has the full one
    enable_uart: bool | None = None

    @property
    def has_uart(self) -> bool:
        return self.uart == _FULL_UART if self.enable_uart is None else self.enable_uart


def read_config(boot_partition: str) -> Settings:
    settings, applies = Settings(), True
    for line in run("mtype", "-i", boot_partition, "::config.txt").splitlines():
        name, _, value = line.strip().partition("=")
        arguments = dict(re.findall(r"(\w+)=(\w+)", value))
        if name.startswith("["):
            applies = name.strip("[]") in _SECTIONS
        elif applies and name == "dtparam" and "i2c_arm" in arguments:
            settings = settings._replace(i2c=arguments["i2c_arm"] == "on")
        elif applies and name == "dtparam" and "i2c_arm_baudrate" in arguments:
            settings = settings._replace(i2c_hertz=int(arguments["i2c_arm_baudrate"]))
        elif applies and name == "enable_uart":
            settings = settings._replace(enable_uart=value == "1")
        elif applies and name == "dtoverlay":
            settings = _with_overlay(settings, value.split(",")[0], arguments)
    return settings


def _with_overlay(settings: Settings, overlay: str, arguments: dict[str, str]) -> Settings:
    if overlay in ("pwm", "pwm-2chan"):
        given = {"pin": "18", "func": "2", "pin2": "19", "func2": "2"} | arguments
        channels = ("", "2") if overlay == "pwm-2chan" else ("",)
        pins = ((int(given[f"pin{each}"]), int(given[f"func{each}"])) for each in channels)
        return settings._replace(pwm_pins=tuple(p for p, f in pins if _PWM_FUNCTIONS.get(p) == f))
    if overlay == "i2c-gpio":
        defaults = {"bus": _ANY_NUMBER, "i2c_gpio_sda": 23, "i2c_gpio_scl": 24}
        bus = GpioBus(*(int(arguments.get(name, default)) for name, default in defaults.items()))
        return settings._replace(gpio_buses=(*settings.gpio_buses, bus))
    if overlay in ("disable-bt", "miniuart-bt"):
        return settings._replace(uart=_FULL_UART)
    return settings


def kernel_options(settings: Settings, boot_partition: str) -> list[str]:
    """Of cmdline.txt, only a console on the header's UART and the words for fsck are passed on."""
    words = _command_line(boot_partition)
    named = (word.replace("=serial0", f"={settings.uart}0") for word in words)
    for_fsck = (word for word in words if word.startswith("fsck."))
    on_the_header = (word for word in named if word.startswith(f"console={settings.uart}0"))
    # QEMU's PL011 takes the first ttyAMA that is named, and the last console is /dev/console.
    return ["8250.nr_uarts=0", _CONSOLE, *on_the_header, _CONSOLE, *for_fsck]


def root_option(card: Card) -> str:
    """For the rig's initramfs, which cannot look a PARTUUID up."""
    if f"root=PARTUUID={card.partuuid(ROOT)}" not in _command_line(card.boot_partition):
        raise RigError(f"the cmdline.txt of {card.file} does not name its root partition, so it cannot boot.")
    return f"partition={ROOT}"


def _command_line(boot_partition: str) -> list[str]:
    return run("mtype", "-i", boot_partition, "::cmdline.txt").partition("\n")[0].split()


def write_device_tree(settings: Settings, file: Path) -> None:
    run(*machine(f"dumpdtb={file}"), "-serial", "null", "-serial", "null")
    qemus = run(*tool("dtc"), "-q", "-I", "dtb", "-O", "dts", file)
    pins = " ".join(map(str, settings.pwm_pins))
    ours = _PI.format(
        pwm_pins=f"pwm_pins {{ brcm,pins = <{pins}>; }};" if pins else "",
        pwm="okay" if pins else "disabled",
        i2c="okay" if settings.i2c else "disabled",
        hertz=settings.i2c_hertz,
        sda=SDA_OF_BUS_1,
        gpio_buses=" ".join(map(_GPIO_BUS.format, settings.gpio_buses)),
        uart="okay" if settings.has_uart else "disabled",
        uart_name=settings.uart,
        uart_address=_UART_ADDRESSES[settings.uart],
    )
    run(*tool("dtc"), "-q", "-I", "dts", "-O", "dtb", "-o", file, input=qemus + ours)
