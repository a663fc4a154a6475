"""A stand-in for /sys/class/pwm as a Pi 5 has it, and the pulses that come out of a channel."""

import errno
import io
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

_DEVICES = {"pwmchip0": "1f0009c000.pwm", "pwmchip2": "1f00098000.pwm"}  # the fan's, and the header's
_CHANNELS = {12: 0, 13: 1}  # by pin


class PwmOutput:
    """A new duty is taken when the next period begins, but switching off is at once. Times are in ns."""

    def __init__(self) -> None:
        self.period = self.duty = 0
        self.enabled = False
        self.last_pulse = 0  # the latest duty that was sent. A servo stays there when the pulses stop
        #: How often it was switched off before the last pulse had surely ended. Counting only the pulses
        #: that were really cut would let a test pass by luck.
        self.cuts_risked = 0
        self._pulsing_until = 0.0

    @property
    def hertz(self) -> int:
        return round(1e9 / self.period) if self.enabled and self.duty else 0

    def apply(self, now: float, period: int, duty: int, enabled: bool) -> None:
        if self.hertz:
            self._pulsing_until = now + self.period
        self.cuts_risked += self.enabled and not enabled and now < self._pulsing_until
        self.period, self.duty, self.enabled = period, duty, enabled
        if self.hertz:
            self.last_pulse = duty


class EmulatedPwm:
    """Its folders are on disk. Its attributes are served through `path`, and checked as the kernel does."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.outputs = {pin: PwmOutput() for pin in _CHANNELS}
        self.permitted = True  # False is a udev that has not caught up
        self._folder = tempfile.TemporaryDirectory(prefix="liars-table-pwm-")
        open_attribute = self._open

        class SysfsPath(type(Path())):  # type: ignore[misc]
            def open(self, mode: str = "r", *_: Any, **__: Any) -> Any:
                return open_attribute(self, mode)

            def resolve(self, strict: bool = False) -> Path:
                """A chip's `device` is a link, which on Windows few users may make."""
                return Path("/sys/devices", _DEVICES[self.parent.name]) if self.name == "device" else self

        self.path: Path = SysfsPath(self._folder.name)
        for name in _DEVICES:
            (self.path / name).mkdir()

    @property
    def pulse_us(self) -> int | None:
        """The pulse on GPIO 12, or None while there is none."""
        return self.last_pulse_us if self.outputs[12].hertz else None

    @property
    def last_pulse_us(self) -> int | None:
        return self.outputs[12].last_pulse // 1000 or None

    def close(self) -> None:
        self._folder.cleanup()

    def _open(self, file: Path, mode: str) -> io.IOBase:
        if not file.parent.is_dir() or "pwmchip2" not in file.parts:
            raise _error(errno.ENOENT)
        if "w" in mode and not self.permitted:
            raise _error(errno.EACCES)
        if file.name == "export":
            return _Attribute(lambda number: (file.parent / f"pwm{number}").mkdir())
        [output] = (
            self.outputs[pin] for pin, number in _CHANNELS.items() if file.parent.name == f"pwm{number}"
        )

        def state() -> dict[str, int]:
            return {"period": output.period, "duty_cycle": output.duty, "enable": int(output.enabled)}

        def store(value: int) -> None:
            period, duty, enable = (state() | {file.name: value}).values()
            if not period or duty > period:
                raise _error(errno.EINVAL)
            output.apply(self.clock() * 1e9, period, duty, bool(enable))

        return _Attribute(store) if "w" in mode else io.StringIO(f"{state()[file.name]}\n")


class _Attribute(io.RawIOBase):
    def __init__(self, store: Callable[[int], None]) -> None:
        self._store = store

    def write(self, data: Any) -> int:
        self._store(int(data))
        return len(data)


def _error(code: int) -> OSError:
    return OSError(code, os.strerror(code))
