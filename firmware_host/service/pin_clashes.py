"""The lines of a config.txt that take pins which the table needs."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.config import Config
from firmware_host.service.boot_settings import BootLine, BootSettings, Overlay
from firmware_host.service.overlays import I2S_PINS, SPI_PINS, interface_of, pins_named, pins_of
from hardware.layout import I2C_PINS, UART_PINS, header_pin

_HEADER = range(28)
_JTAG_PINS = range(22, 28)


class PinUser(Struct, frozen=True):
    by: str  # an interface, such as SPI, or else the overlay or option
    lines: tuple[BootLine, ...]
    pins: frozenset[int]


class Clash(Struct, frozen=True):
    by: str
    lines: tuple[BootLine, ...]
    jobs: dict[int, str]  # of the pins that it takes
    pwm_jobs: dict[int, str] = {}  # of the pins whose PWM it would move elsewhere

    @property
    def where(self) -> str:
        return ", with ".join(map(str, self.lines))

    @property
    def fact(self) -> str:
        taken = f"takes {_listed(self.jobs)}"
        if not self.pwm_jobs:
            return taken
        second = f"is a second PWM overlay, and the table needs the PWM for {_listed(self.pwm_jobs)}"
        return f"{second}. It also {taken}" if self.jobs else second

    @property
    def next_step(self) -> str:
        delete = f"Delete {'those lines' if self.lines[1:] else 'that line'} and reboot"
        movable = not self.pwm_jobs and not self.jobs.keys() & set(I2C_PINS)
        return f"{delete}, or move one of the two to a free pin" if movable else delete


def _listed(jobs: dict[int, str]) -> str:
    return "; ".join(f"{header_pin(pin)}, {job}" for pin, job in sorted(jobs.items()))


def jobs_by_pin(config: Config) -> dict[int, str]:
    jobs = dict(config.wiring.jobs())
    return {pin: jobs[header_pin(pin)] for pin in _HEADER if header_pin(pin) in jobs}


def clashes(config: Config, on_each_model: Iterable[BootSettings]) -> list[Clash]:
    """A line that clashes on several models is named once."""
    found: dict[tuple[str, tuple[BootLine, ...]], Clash] = {}
    for settings in on_each_model:
        for clash in _clashes(config, settings):
            earlier = found.get((clash.by, clash.lines), clash)
            found[clash.by, clash.lines] = replace(clash, jobs=earlier.jobs | clash.jobs)
    return sorted(found.values(), key=lambda clash: (clash.lines[0].file, clash.lines[0].number))


def _clashes(config: Config, settings: BootSettings) -> Iterator[Clash]:
    jobs = jobs_by_pin(config)
    pwm_jobs = {pin: jobs[pin] for pin in config.pwm_pins}
    for user in pin_users(config, settings):
        needed = jobs | {pin: job for pin, job in config.readers_pins.items() if not _serves(user, pin)}
        taken = {pin: job for pin, job in needed.items() if pin in user.pins}
        if user.by == "PWM" and pwm_jobs:
            others = {pin: job for pin, job in taken.items() if pin not in pwm_jobs}
            yield Clash(user.by, user.lines, others, pwm_jobs)
        elif taken:
            yield Clash(user.by, user.lines, taken)


def _serves(user: PinUser, pin: int) -> bool:
    """Whether it only switches on the interface that a reader uses on that pin."""
    switches = "enable_uart|uart[01](-pi5)?" if pin in UART_PINS else r"SPI|spi1-\dcs"
    return bool(re.fullmatch(switches, user.by))


def pin_users(config: Config, settings: BootSettings) -> Iterator[PinUser]:
    """Without the lines that only set a pin up as the table would."""
    for overlay in settings.overlays:
        pins = pins_of(overlay, settings.sections)
        if overlay.name in ("i2c1", "i2c1-pi5"):
            pins -= set(I2C_PINS)
        if not overlay.lines[0].ours and not _is_our_pwm(overlay, pins, config):
            yield PinUser(interface_of(overlay), tuple(overlay.lines), frozenset(pins))
    buttons = {pin for seat in config.wiring.buttons.values() for pin in seat}
    for setting in settings.gpio:
        listed, _, modes = setting.value.partition("=")
        ranges = re.findall(r"\b(\d\d?)(?:\s*-\s*(\d\d?))?\b", listed)
        pins = {pin for first, last in ranges for pin in range(int(first), int(last or first) + 1)}
        as_a_button = set(modes.split(",")) <= {"ip", "pu"}
        yield PinUser("gpio", (setting.line,), frozenset(pins - buttons if as_a_button else pins))
    yield from _users_built_in(settings)


def _users_built_in(settings: BootSettings) -> Iterator[PinUser]:
    switches = {"spi": ("SPI", SPI_PINS), "i2s": ("I2S", I2S_PINS), "uart0": ("uart0", UART_PINS)}
    if any(interface_of(overlay) == "SPI" for overlay in settings.overlays):
        del switches["spi"]  # the overlay says which pins it has
    for name, (by, pins) in switches.items():
        if line := settings.switched_on(name):
            yield PinUser(by, (line,), frozenset(pins))
    for name, pin in pins_named({name: each.value for name, each in settings.dtparams.items()}).items():
        yield PinUser(name, (settings.dtparams[name].line,), frozenset([pin]))
    for name, wired in (("enable_uart", UART_PINS), ("enable_jtag_gpio", _JTAG_PINS)):
        if settings.option(name):
            yield PinUser(name, (settings.options[name].line,), frozenset(wired))


def _is_our_pwm(overlay: Overlay, pins: set[int], config: Config) -> bool:
    functions = {"pwm": ["func"], "pwm-2chan": ["func", "func2"]}.get(overlay.name)
    return (
        functions is not None
        and pins <= set(config.pwm_pins)
        and all(overlay.arguments.get(function) == "4" for function in functions)
    )
