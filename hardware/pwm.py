"""The kernel's hardware PWM, through /sys/class/pwm."""

import time
from pathlib import Path

from hardware import NotYet, PartError
from hardware.layout import PWM_CHANNELS

#: Seconds that udev may take to hand over a channel that was just exported.
UDEV_WAIT = 2.0

# Chips are numbered differently by each kernel, so the one with GPIO 12 is found by its address:
# on a Pi 3 or Zero 2 W, a Pi 4, and a Pi 5. The others drive the fan or the audio jack.
_DEVICES = ("3f20c000.pwm", "fe20c000.pwm", "1f00098000.pwm")


def header_chip(pwm_class: Path) -> Path | None:
    chips = (chip for chip in pwm_class.glob("pwmchip*") if (chip / "device").resolve().name in _DEVICES)
    return next(chips, None)


class Channel:
    """The PWM of one pin. Times are in nanoseconds, and failures are PartError."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @classmethod
    def open(cls, pwm_class: Path, pin: int, patience: float = UDEV_WAIT) -> "Channel":
        chip = header_chip(pwm_class)
        if chip is None:
            raise NotYet(
                f"the kernel offers no PWM on GPIO {pin}. Its driver may still be loading. "
                "If not, run `sudo liars-table install`, and reboot."
            )
        channel, deadline = cls(chip / f"pwm{PWM_CHANNELS[pin]}"), time.monotonic() + patience
        if not channel._folder.exists():
            _open_and_write(chip / "export", PWM_CHANNELS[pin])
        # A channel that was just exported is root's alone until udev has caught up.
        while True:
            try:
                for attribute in ("period", "duty_cycle", "enable"):
                    _open_and_write(channel._folder / attribute)
            except NotYet:
                if time.monotonic() >= deadline:
                    raise
                time.sleep(0.01)
            else:
                return channel

    @classmethod
    def exported(cls, pwm_class: Path) -> list["Channel"]:
        chip = header_chip(pwm_class)
        folders = (chip / f"pwm{number}" for number in PWM_CHANNELS.values()) if chip else ()
        return [cls(folder) for folder in folders if folder.exists()]

    def read(self, attribute: str) -> int:
        return int((self._folder / attribute).read_text())

    def write(self, attribute: str, value: int) -> None:
        _open_and_write(self._folder / attribute, value)


def _open_and_write(attribute: Path, value: int | None = None) -> None:
    """With no value, it only finds out whether it may."""
    try:
        with attribute.open("r+b" if value is None else "wb", buffering=0) as file:
            if value is not None:
                file.write(b"%d\n" % value)
    except (PermissionError, FileNotFoundError) as error:
        raise NotYet(
            f"cannot write {attribute} ({error.strerror}). udev may still be handing it over. "
            "If not, check that this user is in the group gpio."
        ) from None
    except OSError as error:
        raise PartError(
            f"cannot write {attribute} ({error.strerror}). Check that nothing else uses the PWM."
        ) from None
