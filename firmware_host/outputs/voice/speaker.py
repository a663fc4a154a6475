"""The host's own speaker, through ALSA's aplay.

The device is kept open and fed silence between sounds, since a TV or a soundbar takes longer to wake than a
click lasts. Little is written ahead, so that a bang can cut in.
"""

import fcntl
import subprocess
import termios
import threading
import time
from collections.abc import Callable

from firmware_host import Fault
from firmware_host.outputs.voice.sounds import RATE

# In seconds.
_PIECE, _BUFFER = 0.02, 0.1
_STAYS_OPEN, _STALLED, _WORKS_AFTER = 300.0, 3.0, 0.5

_PIECE_BYTES = 2 * round(_PIECE * RATE)
_CURE = "Plug one in, or set speaker to a device that `aplay -L` lists"


class Speaker:
    def __init__(self, device: str, health: Callable[[str], object]) -> None:
        """`health` is told the trouble, or "" once the device has taken sound."""
        self._device, self._health = device, health
        self._sound, self._begun = (b"", 0.0), threading.Event()
        threading.Thread(target=self._work, name="speaker", daemon=True).start()

    def begin(self, sound: bytes) -> None:
        self._sound = sound, time.monotonic()
        self._begun.set()

    def _work(self) -> None:
        """A speaker that has failed is tried again at the next sound."""
        while self._begun.wait():
            self._begun.clear()
            try:
                self._play_until_idle()
            except Fault as error:
                self._health(str(error))

    def _play_until_idle(self) -> None:
        command = ["aplay", "-q", f"--device={self._device}", f"--buffer-time={_BUFFER * 1e6:.0f}"]
        command += ["-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(RATE)]
        try:
            # It complains of every underrun, which would fill a pipe that nobody reads.
            aplay = subprocess.Popen(command, 0, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL)
        except OSError:
            raise Fault(
                "aplay is not installed. Run: sudo apt install alsa-utils, or use the TV's page alone"
            ) from None
        with aplay:
            try:
                self._feed(aplay)
            except OSError:
                raise Fault(f'The device "{self._device}" is missing, busy or forbidden. {_CURE}') from None
            finally:
                aplay.kill()

    def _feed(self, aplay: "subprocess.Popen[bytes]") -> None:
        assert aplay.stdin
        current, at, fed, fed_at = self._sound, 0, 0, time.monotonic()
        while time.monotonic() - self._sound[1] < _STAYS_OPEN:
            if aplay.poll() is not None or time.monotonic() - fed_at > _STALLED:
                raise BrokenPipeError
            if not any(fcntl.ioctl(aplay.stdin, termios.FIONREAD, bytes(4))):
                if current is not self._sound:
                    self._begun.clear()
                    current, at = self._sound, 0
                aplay.stdin.write(current[0][at : at + _PIECE_BYTES].ljust(_PIECE_BYTES, b"\0"))
                at, fed, fed_at = at + _PIECE_BYTES, fed + 1, time.monotonic()
                if fed == round(_WORKS_AFTER / _PIECE):
                    self._health("")
            time.sleep(_PIECE / 2)
