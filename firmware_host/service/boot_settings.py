"""What a config.txt sets on one model of Pi: its sections and includes resolved. It opens no file."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import Struct

from firmware_host.service.boot_config import our_line_numbers

#: What a config.txt is judged by when the Pi is not at hand.
SUPPORTED_MODELS = ("Pi 3 Model B", "Pi 3 Model B Plus", "Pi 4 Model B", "Pi 5 Model B", "Pi Zero 2 W")

# Words in a model's name, and a section that such a model reads.
_SECTIONS = {
    "(Pi|Module) 3": "pi3",
    r"(Pi|Module) 3.*(Plus|\+)": "pi3+",
    "(Pi|Module) 4": "pi4",
    "(Pi|Module) 5": "pi5",
    "Pi 400": "pi400",
    "Pi 500": "pi500",
    "Module 3": "cm3",
    r"Module 3.*(Plus|\+)": "cm3+",
    r"Module 4\b": "cm4",
    "Module 4S": "cm4s",
    "Module 5": "cm5",
    "Zero": "pi0",
    "Zero (2|W)": "pi0w",
    "Zero 2": "pi02",
}

# These belong to the board, even below an overlay.
_OF_THE_BOARD = re.compile(r"audio|spi|i2s|uart[01]|i2c(1|_arm)?(_baudrate)?|(act|pwr)_led_\w+")
_ALIASES = {
    "i2c": "i2c_arm",
    "i2c1": "i2c_arm",
    "i2c_baudrate": "i2c_arm_baudrate",
    "i2c1_baudrate": "i2c_arm_baudrate",
}


class BootLine(Struct, frozen=True):
    file: Path
    number: int
    text: str
    ours: bool  # `install` wrote it

    def __str__(self) -> str:
        return f'line {self.number} of {self.file}, "{self.text}"'


class BootValue(Struct, frozen=True):
    value: str
    line: BootLine


class Overlay(Struct):
    name: str
    arguments: dict[str, str]
    lines: list[BootLine]  # its own, and the dtparam lines that continue it


class BootSettings(Struct):
    """Names and values are in small letters. Of two settings with one name, the later has won."""

    file: Path
    sections: set[str]  # that this model reads
    options: dict[str, BootValue] = {}
    dtparams: dict[str, BootValue] = {}
    overlays: list[Overlay] = []
    gpio: list[BootValue] = []

    def option(self, name: str) -> int | None:
        return number(self.options[name].value) if name in self.options else None

    def switched_on(self, dtparam: str) -> BootLine | None:
        setting = self.dtparams.get(dtparam)
        return setting.line if setting and is_on(setting.value) else None


def number(value: str) -> int | None:
    if re.fullmatch("0x[0-9a-f]{1,8}|[0-9]{1,10}", value):
        return int(value, 16 if "x" in value else 10)
    return None


def is_on(value: str) -> bool:
    return value in ("on", "yes", "y", "true", "okay") or bool(number(value))


def boot_settings(file: Path, read: Callable[[Path], str], model: str) -> BootSettings:
    settings = BootSettings(
        file, {section for words, section in _SECTIONS.items() if re.search(words, model)}
    )
    overlay = None
    for line in _lines_that_apply(file, read, settings.sections):
        name, _, value = re.sub(r"\s*([=,:])\s*", r"\1", _uncommented(line)).lower().partition("=")
        if name in ("dtoverlay", "device_tree_overlay"):
            called, *arguments = re.split("[,:]", value, maxsplit=1)
            overlay = Overlay(called, _arguments("".join(arguments)), [line]) if called else None
            settings.overlays += [overlay] if overlay else []
        elif name in ("dtparam", "device_tree_param"):
            for key, given in _arguments(value).items():
                if overlay is None or _OF_THE_BOARD.fullmatch(key):
                    settings.dtparams[_ALIASES.get(key, key)] = BootValue(given, line)
                else:
                    overlay.arguments[key] = given
                    overlay.lines += [] if line in overlay.lines else [line]
        elif name == "gpio":
            settings.gpio.append(BootValue(value, line))
        else:
            settings.options[name] = BootValue(value, line)
    return settings


def _lines_that_apply(file: Path, read: Callable[[Path], str], sections: set[str]) -> Iterator[BootLine]:
    """A filter that cannot be judged from here, such as one on a monitor or a pin, is taken to pass."""
    other_model = switched_off = False
    files_read, waiting = {file}, _last_first(file, read(file))
    while waiting:
        line = waiting.pop()
        if heading := re.match(r"\[\s*(.*?)\s*\]", line.text.lower()):
            if heading[1] == "all":
                other_model = switched_off = False
            elif heading[1] in ("none", "tryboot"):
                switched_off = True
            elif heading[1].startswith(("pi", "cm")):
                other_model = heading[1] not in sections
        elif other_model or switched_off:
            continue
        elif include := re.fullmatch(r"include\s+/*(.+)", _uncommented(line), re.IGNORECASE):
            if (included := file.parent / include[1]) not in files_read:
                files_read.add(included)
                waiting += _last_first(included, read(included))
        else:
            yield line


def _last_first(file: Path, text: str) -> list[BootLine]:
    ours = our_line_numbers(text)
    return [BootLine(file, at, line.strip(), at in ours) for at, line in enumerate(text.split("\n"), 1)][::-1]


def _uncommented(line: BootLine) -> str:
    return line.text.partition("#")[0].strip()


def _arguments(text: str) -> dict[str, str]:
    """One that has no value is switched on."""
    pairs = (argument.partition("=") for argument in re.split(r"[,\s]+", text) if argument)
    return {name: value.strip('"') or "on" for name, _, value in pairs}
