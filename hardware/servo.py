"""The servo, on the kernel's hardware PWM. Software PWM has too few pulse widths, and jitters."""

import time
from pathlib import Path

from hardware import PartError

_PERIOD_NS = 20_000_000
_UDEV_WAIT = 2.0

# Chips are numbered differently by each kernel, so the one with GPIO 12 is found by its address:
# on a Pi 3 or Zero 2 W, a Pi 4, and a Pi 5. The others drive the fan or the audio jack.
_DEVICES = ("3f20c000.pwm", "fe20c000.pwm", "1f00098000.pwm")


class Servo:
    def __init__(self, pwm_class: Path) -> None:
        """`pwm_class` is /sys/class/pwm."""
        chips = (chip for chip in pwm_class.glob("pwmchip*") if (chip / "device").resolve().name in _DEVICES)
        chip = next(chips, None)
        if chip is None:
            raise PartError(
                "the kernel offers no PWM on GPIO 12. Add dtoverlay=pwm,pin=12,func=4 and dtparam=audio=off "
                "to /boot/firmware/config.txt and reboot, or set servo = false."
            )
        self._channel = chip / "pwm0"
        if not self._channel.exists():
            _write(chip / "export", 0)
        _write(self._channel / "period", _PERIOD_NS, patience=_UDEV_WAIT)

    def move(self, pulse_us: int) -> None:
        _write(self._channel / "duty_cycle", pulse_us * 1000)
        _write(self._channel / "enable", 1)

    def relax(self) -> None:
        """Stops the pulses. They would outlive the process, and a held servo hums and warms."""
        _write(self._channel / "enable", 0)


def _write(attribute: Path, value: int, patience: float = 0) -> None:
    deadline = time.monotonic() + patience
    while True:
        try:
            attribute.write_text(f"{value}\n")
        except OSError as error:
            # A channel that was just exported is root's alone until udev has caught up.
            if isinstance(error, PermissionError | FileNotFoundError) and time.monotonic() < deadline:
                time.sleep(0.005)
                continue
            raise PartError(
                f"cannot write {attribute} ({error.strerror}). Check that this user is in the group gpio, "
                "and that nothing else uses the PWM."
            ) from None
        return
