"""The kernel's hardware PWM, through /sys/class/pwm."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import FileIO
from pathlib import Path

from hardware import NotYet, PartError
from hardware.layout import PWM_CHANNELS

#: Seconds that udev may take to hand over a channel that was just exported.
UDEV_WAIT = 2.0

SERVO_PERIOD = 20_000_000  # nanoseconds
#: Seconds from `hold_low` until a servo's last pulse has surely ended: a period, and some to spare.
LAST_PULSE = 0.025

# Chips are numbered differently by each kernel, so the one with GPIO 12 is found by its address:
# on a Pi 3 or Zero 2 W, a Pi 4, and a Pi 5. The others drive the fan or the audio jack.
_DEVICES = ("3f20c000.pwm", "fe20c000.pwm", "1f00098000.pwm")
_ATTRIBUTES = ("period", "duty_cycle", "enable")


def header_chip(pwm_class: Path) -> Path | None:
    chips = (chip for chip in pwm_class.glob("pwmchip*") if (chip / "device").resolve().name in _DEVICES)
    return next(chips, None)


def open_channel(pwm_class: Path, pin: int, patience: float = UDEV_WAIT) -> "Channel":
    chip = header_chip(pwm_class)
    if chip is None:
        raise NotYet(
            f"the kernel offers no PWM on GPIO {pin}. If its driver does not load soon, "
            "run `sudo liars-table install`, and reboot."
        )
    folder, deadline = chip / f"pwm{PWM_CHANNELS[pin]}", time.monotonic() + patience
    if not folder.exists():
        with _writing(chip / "export"), (chip / "export").open("wb", buffering=0) as export:
            export.write(b"%d\n" % PWM_CHANNELS[pin])
    while True:
        try:
            return Channel(folder)
        except NotYet:  # it is root's alone until udev has caught up
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.02)


def stop_what_was_left_running(pwm_class: Path) -> None:
    """A servo's pulses and a buzzer's tone outlive a process that is killed."""
    chip = header_chip(pwm_class)
    folders = (chip / f"pwm{number}" for number in PWM_CHANNELS.values()) if chip else ()
    for folder in filter(Path.exists, folders):
        with closing(Channel(folder)) as channel:
            # Any other wave is some other program's.
            if channel.period == SERVO_PERIOD or channel.duty == channel.period // 2:
                channel.hold_low()
                time.sleep(LAST_PULSE)
                channel.switch_off()


class Channel:
    """The PWM of one pin. Times are in nanoseconds, and failures are PartError."""

    def __init__(self, folder: Path) -> None:
        # They are kept open, since each system call may wait for a thread that is drawing a screen.
        self._folder, self._files = folder, dict[str, FileIO]()
        try:
            for attribute in _ATTRIBUTES:
                self._open(attribute)
        except PartError:
            self.close()
            raise
        self._values = {attribute: int((folder / attribute).read_text()) for attribute in _ATTRIBUTES}

    @property
    def period(self) -> int:
        return self._values["period"]

    @property
    def duty(self) -> int:
        return self._values["duty_cycle"]

    def pulse(self, period: int, duty: int) -> None:
        if self.duty > period:  # the kernel refuses such a state, even in passing
            self.hold_low()
        self._set("period", period)
        self._set("duty_cycle", duty)
        self._set("enable", 1)

    def hold_low(self) -> None:
        """From the next period on."""
        self._set("duty_cycle", 0)

    def switch_off(self) -> None:
        """At once, even in the middle of a pulse."""
        self._set("enable", 0)

    def close(self) -> None:
        """The pulses go on without us. Used again, it opens its files again."""
        while self._files:
            self._files.popitem()[1].close()

    def _set(self, attribute: str, value: int) -> None:
        if self._values[attribute] != value:
            with _writing(self._folder / attribute):
                self._open(attribute).write(b"%d\n" % value)
            self._values[attribute] = value

    def _open(self, attribute: str) -> FileIO:
        if attribute not in self._files:
            with _writing(self._folder / attribute):
                self._files[attribute] = (self._folder / attribute).open("wb", buffering=0)
        return self._files[attribute]


@contextmanager
def _writing(file: Path) -> Iterator[None]:
    try:
        yield
    except (PermissionError, FileNotFoundError) as error:
        raise NotYet(
            f"cannot write {file} ({error.strerror}). If udev does not hand it over soon, "
            "check that this user is in the group gpio."
        ) from None
    except OSError as error:
        raise PartError(
            f"cannot write {file} ({error.strerror}). Check that nothing else uses the PWM."
        ) from None
