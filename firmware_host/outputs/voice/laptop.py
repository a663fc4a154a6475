"""The speaker of macOS or Windows. Each plays a WAV file on the output that its user has chosen."""

import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from firmware_host.outputs.voice import sounds

_SILENCE = bytes(sounds.RATE // 20 * 2)
_SLOWEST_START = 2.0  # seconds
_NO_OUTPUT = "The system cannot play sound. Pick an output in its sound settings, or use the TV's page alone"


class LaptopSpeaker:
    device = "the system's sound output"

    def __init__(self, health: Callable[[str], object]) -> None:
        self._health = health
        self._afplay: subprocess.Popen[bytes] | None = None
        self._ends_at = 0.0

    def begin(self, sound: bytes) -> None:
        lasts = sounds.seconds(sound := sound or _SILENCE)
        try:
            with tempfile.NamedTemporaryFile(prefix="liars-table-", suffix=".wav", delete=False) as wav:
                wav.write(sounds.as_wav(sound))
        except OSError:
            self._health(f"A sound cannot be written. Make room in {tempfile.gettempdir()}")
            return
        try:
            afplay = self._start(wav.name, lasts)
        except (OSError, RuntimeError):
            Path(wav.name).unlink()
            self._health(_NO_OUTPUT)
            return
        threading.Thread(target=self._finish, args=(afplay, Path(wav.name), lasts), daemon=True).start()

    def close(self) -> None:
        """The system shares its output, so nothing is held."""

    def _start(self, file: str, lasts: float) -> "subprocess.Popen[bytes] | None":
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(file, winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT)
            return None
        # afplay starts late, so a sound that has had its time is left to end. Or a click would be lost.
        if self._afplay and time.monotonic() < self._ends_at:
            self._afplay.kill()
        self._afplay = subprocess.Popen(["afplay", file], stdout=subprocess.DEVNULL)
        self._ends_at = time.monotonic() + lasts
        return self._afplay

    def _finish(self, afplay: "subprocess.Popen[bytes] | None", file: Path, lasts: float) -> None:
        if not afplay:
            time.sleep(lasts + _SLOWEST_START)  # Windows does not tell when it is done with the file
        has_failed = afplay is not None and afplay.wait() > 0  # below zero, it was cut short
        with suppress(OSError):
            file.unlink()
        self._health(_NO_OUTPUT if has_failed else "")
