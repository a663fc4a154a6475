"""The speaker of Linux, through ALSA's aplay.

The device is kept open and fed silence between sounds, since a TV or a soundbar takes longer to wake than a
click lasts. Little is written ahead, so that a bang can cut in.
"""

import fcntl
import os
import re
import subprocess
import termios
import threading
import time
from collections.abc import Callable
from pathlib import Path

from firmware_host import Fault
from firmware_host.config import ANY_SPEAKER
from firmware_host.outputs.voice.sounds import RATE

# In seconds.
_PIECE, _BUFFER = 0.02, 0.1
_STAYS_OPEN, _STALLED, _WORKS_AFTER, _LOOKS_EVERY = 300.0, 3.0, 0.5, 2.0

_PIECE_BYTES = 2 * round(_PIECE * RATE)
_CURE = "Plug one in, or set speaker to a device that `aplay -L` lists"
#: In the list of devices that can play. The kernel gives every USB one this name, whoever made it.
_ON_USB = re.compile(r"^card \d+: (\S+) \[.*\], device (\d+): USB Audio\b", re.MULTILINE)
_A_CARD = re.compile(r"^(sysdefault:CARD=[!-~]+)\n +([^,\n]+)", re.MULTILINE)


def find_a_speaker() -> str:
    """A desktop's sound server plays where its user has chosen. Without one, ALSA's default is often HDMI."""
    session = os.environ.get("XDG_RUNTIME_DIR")
    if session and any(Path(session, server).is_socket() for server in ("pipewire-0", "pulse/native")):
        return "default"
    # By its name, since a card's number depends on what was plugged in first.
    usb = _ON_USB.search(_listed("-l"))
    return f"plughw:CARD={usb[1]},DEV={usb[2]}" if usb else "default"


def sound_cards() -> dict[str, str]:
    """For each card that can play, the device that converts the sound for it, and the card's name."""
    return dict(_A_CARD.findall(_listed("-L")))


def _listed(option: str) -> str:
    try:
        in_english = os.environ | {"LC_ALL": "C"}
        listed = subprocess.run(["aplay", option], capture_output=True, env=in_english, timeout=_STALLED)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return listed.stdout.decode(errors="replace")


class AlsaSpeaker:
    def __init__(self, device: str, health: Callable[[str], object]) -> None:
        self.device, self._must_find, self._health = device, device == ANY_SPEAKER, health
        self._sound, self._begun = (b"", 0.0), threading.Event()
        self._playing, self._at = self._sound, 0
        self._is_closed, self._thread = (
            False,
            threading.Thread(target=self._work, name="speaker", daemon=True),
        )
        self._thread.start()

    def begin(self, sound: bytes) -> None:
        self._sound = sound, time.monotonic()
        self._begun.set()

    def close(self) -> None:
        self._is_closed = True
        self._begun.set()
        self._thread.join(_STALLED)

    def _work(self) -> None:
        """A speaker that has failed is tried again at the next sound."""
        while not self._is_closed and self._begun.wait():
            self._begun.clear()
            try:
                if self._must_find:
                    self.device = find_a_speaker()
                while not self._is_idle:
                    self._play()
            except Fault as error:
                self._health(str(error))

    @property
    def _is_idle(self) -> bool:
        return self._is_closed or time.monotonic() - self._sound[1] >= _STAYS_OPEN

    def _play(self) -> None:
        """Until it is idle, or another device is found."""
        command = ["aplay", "-q", f"--device={self.device}", f"--buffer-time={_BUFFER * 1e6:.0f}"]
        command += ["-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(RATE)]
        try:
            # It complains of every underrun, which would fill a pipe that nobody reads.
            aplay = subprocess.Popen(
                command, 0, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
        except OSError:
            raise Fault(
                "aplay is not installed. Run: sudo apt install alsa-utils, or use the TV's page alone"
            ) from None
        with aplay:
            try:
                self._feed(aplay)
            except OSError:
                raise Fault(f'The device "{self.device}" is missing, busy or forbidden. {_CURE}') from None
            finally:
                aplay.kill()

    def _feed(self, aplay: "subprocess.Popen[bytes]") -> None:
        assert aplay.stdin
        fed, fed_at, looked_at = 0, time.monotonic(), time.monotonic()
        while not self._is_idle:
            if aplay.poll() is not None or time.monotonic() - fed_at > _STALLED:
                raise BrokenPipeError
            if not any(fcntl.ioctl(aplay.stdin, termios.FIONREAD, bytes(4))):
                if self._playing is not self._sound:
                    self._begun.clear()
                    self._playing, self._at = self._sound, 0
                piece = self._playing[0][self._at : self._at + _PIECE_BYTES]
                # Looking takes a moment, so it waits for silence.
                if self._must_find and not piece and time.monotonic() - looked_at > _LOOKS_EVERY:
                    before, self.device, looked_at = self.device, find_a_speaker(), time.monotonic()
                    if self.device != before:
                        return
                aplay.stdin.write(piece.ljust(_PIECE_BYTES, b"\0"))
                self._at, fed, fed_at = self._at + _PIECE_BYTES, fed + 1, time.monotonic()
                if fed == round(_WORKS_AFTER / _PIECE):
                    self._health("")
            time.sleep(_PIECE / 2)
