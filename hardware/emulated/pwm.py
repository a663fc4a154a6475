"""A stand-in for /sys/class/pwm as a Pi 5 has it, in a temporary folder."""

import os
import tempfile
import threading
from pathlib import Path

_FAN, _HEADER = "1f0009c000.pwm", "1f00098000.pwm"


class EmulatedPwm:
    """A channel appears only after it is exported. Unlike the kernel, this tree refuses no value."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="liars-table-pwm-")
        root = Path(self._folder.name)
        self.path = root / "class" / "pwm"
        for name, device in (("pwmchip0", _FAN), ("pwmchip2", _HEADER)):
            (root / "devices" / device).mkdir(parents=True)
            (self.path / name).mkdir(parents=True)
            (self.path / name / "device").symlink_to(root / "devices" / device)
        self._chip = self.path / "pwmchip2"
        os.mkfifo(self._chip / "export")
        # Open for writing as well, so that reading waits for a writer and never meets the end.
        self._export = os.open(self._chip / "export", os.O_RDWR)
        self._kernel = threading.Thread(target=self._serve_exports, name="pwm", daemon=True)
        self._kernel.start()

    @property
    def pulse_us(self) -> int | None:
        """The pulse on GPIO 12, or None while there is none."""
        return self.last_pulse_us if self._read("enable") else None

    @property
    def last_pulse_us(self) -> int | None:
        """Where a servo was last sent. It stays there when the pulses stop."""
        return (
            self._read("duty_cycle") // 1000 if 0 < self._read("duty_cycle") <= self._read("period") else None
        )

    def close(self) -> None:
        os.write(self._export, b"\0")
        self._kernel.join()
        os.close(self._export)
        self._folder.cleanup()

    def _read(self, attribute: str) -> int:
        file = self._chip / "pwm0" / attribute
        return int(file.read_text() or 0) if file.exists() else 0

    def _serve_exports(self) -> None:
        while b"\0" not in (request := os.read(self._export, 64)):
            channel = self._chip / f"pwm{int(request)}"
            if not channel.exists():
                unfinished = Path(tempfile.mkdtemp(dir=self._chip))
                for attribute in ("period", "duty_cycle", "enable"):
                    (unfinished / attribute).write_text("0\n")
                unfinished.rename(channel)
