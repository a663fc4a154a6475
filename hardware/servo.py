"""The servo: on the kernel's hardware PWM, or as a fall-back on gpiozero's."""

import time
from pathlib import Path

import gpiozero

from hardware import PartError
from hardware.claim import claiming

_PERIOD_NS = 20_000_000
_UDEV_WAIT = 2.0
_MIDDLE_US, _SWING_US = 1500, 1100

# Chips are numbered differently by each kernel, so the one with GPIO 12 is found by its address:
# on a Pi 3 or Zero 2 W, a Pi 4, and a Pi 5. The others drive the fan or the audio jack.
_DEVICES = ("3f20c000.pwm", "fe20c000.pwm", "1f00098000.pwm")


def header_chip(pwm_class: Path) -> Path | None:
    chips = (chip for chip in pwm_class.glob("pwmchip*") if (chip / "device").resolve().name in _DEVICES)
    return next(chips, None)


def stop_pulses(pwm_class: Path) -> None:
    """Those that a dead process left running, if it did."""
    chip = header_chip(pwm_class)
    # With another period, the channel is some other program's.
    if chip and (period := chip / "pwm0" / "period").exists() and int(period.read_text()) == _PERIOD_NS:
        _write(period.with_name("enable"), 0)


class HardwareServo:
    def __init__(self, pwm_class: Path) -> None:
        """`pwm_class` is /sys/class/pwm."""
        chip = header_chip(pwm_class)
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


class SoftwareServo:
    """It works on any pin, but jitters, and on lgpio its pulse goes in steps of 200 µs."""

    def __init__(self, pins: gpiozero.Factory, pin: int) -> None:
        shortest, longest = (_MIDDLE_US - _SWING_US) / 1e6, (_MIDDLE_US + _SWING_US) / 1e6
        with claiming(pin):
            self._servo = gpiozero.Servo(
                pin, initial_value=None, min_pulse_width=shortest, max_pulse_width=longest, pin_factory=pins
            )

    def move(self, pulse_us: int) -> None:
        # lgpio rounds down, so a step that is hit exactly must not come out a hair short.
        self._servo.value = (pulse_us + 0.01 - _MIDDLE_US) / _SWING_US

    def relax(self) -> None:
        self._servo.detach()
        self._servo.pwm_device.off()  # it may have stopped in the middle of a pulse


Servo = HardwareServo | SoftwareServo


def _write(attribute: Path, value: int, patience: float = 0) -> None:
    deadline = time.monotonic() + patience
    while True:
        try:
            attribute.write_text(f"{value}\n")
        except OSError as error:
            # A channel that was just exported is root's alone until udev has caught up.
            if isinstance(error, PermissionError | FileNotFoundError) and time.monotonic() < deadline:
                time.sleep(0.001)
                continue
            raise PartError(
                f"cannot write {attribute} ({error.strerror}). Check that this user is in the group gpio, "
                "and that nothing else uses the PWM."
            ) from None
        return
