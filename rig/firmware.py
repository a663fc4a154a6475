"""What a Pi's firmware does before the kernel starts: it reads config.txt, and writes the device tree.

It knows only the lines that the table relies on, and shares no code with the installer's reading of them.
"""

import re
from pathlib import Path
from typing import NamedTuple

from rig.build.cache import run
from rig.build.tools import tool
from rig.qemu import machine

_SECTIONS = ("all", "pi0", "pi0w", "pi02")  # that a Zero 2 W reads
_PWM_FUNCTIONS = {12: 4, 13: 4, 18: 2, 19: 2}  # the `func` that gives each pin to the PWM

# A device's name comes from its address, so these are a Zero 2 W's.
_PI = """
/ {{
    model = "Raspberry Pi Zero 2 W Rev 1.0";
    system {{ linux,revision = <0x902120>; }};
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
            status = "{i2c}";
        }};
    }};
}};
"""


class Settings(NamedTuple):
    i2c: bool = False
    i2c_hertz: int = 100_000
    pwm_pins: tuple[int, ...] = ()


def read_config(boot_partition: Path) -> Settings:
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
        elif applies and name == "dtoverlay" and (overlay := value.split(",")[0]) in ("pwm", "pwm-2chan"):
            given = {"pin": "18", "func": "2", "pin2": "19", "func2": "2"} | arguments
            channels = ("", "2") if overlay == "pwm-2chan" else ("",)
            pins = ((int(given[f"pin{each}"]), int(given[f"func{each}"])) for each in channels)
            settings = settings._replace(pwm_pins=tuple(p for p, f in pins if _PWM_FUNCTIONS.get(p) == f))
    return settings


def write_device_tree(settings: Settings, file: Path) -> None:
    run(*machine(f"dumpdtb={file}"), "-serial", "null", "-serial", "null")
    qemus = run(*tool("dtc"), "-q", "-I", "dtb", "-O", "dts", file)
    pins = " ".join(map(str, settings.pwm_pins))
    ours = _PI.format(
        pwm_pins=f"pwm_pins {{ brcm,pins = <{pins}>; }};" if pins else "",
        pwm="okay" if pins else "disabled",
        i2c="okay" if settings.i2c else "disabled",
        hertz=settings.i2c_hertz,
    )
    run(*tool("dtc"), "-q", "-I", "dts", "-O", "dtb", "-o", file, input=qemus + ours)
