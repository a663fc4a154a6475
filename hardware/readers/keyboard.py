"""A reader that is a USB keyboard, through the kernel's evdev. Failures are PartError."""

import errno
import os
import select
import stat
import sys
from contextlib import suppress

from hardware import PartError
from hardware.readers import ID_DIGITS, needs_linux, typed_uid
from hardware.readers.key_events import EVENT
from hardware.readers.keystrokes import Keystrokes, TypedNumber
from hardware.readers.port import IN_USE, UNPLUGGED

_GRAB = 0x40044590  # EVIOCGRAB
_AT_A_TIME = 256 * EVENT.size
_FEWEST_DIGITS = 4

_WHY_NOT_OPEN = {
    errno.ENOENT: UNPLUGGED,
    errno.EACCES: "may not be read by this user. If it is a card reader, run: sudo setfacl -m u:$USER:r {}",
    errno.EBUSY: IN_USE,
}

#: The device files that proved to be people's keyboards. Whatever is plugged in later gets a new file.
_peoples_keyboards: set[tuple[int, int]] = set()


class APersonsKeyboard(PartError):
    def __init__(self, path: str) -> None:
        super().__init__(
            f"the keyboard {path} has typed what no card reader would, so it is left to its user. "
            "If the reader's plug has moved, find the seats again."
        )


class KeyboardPort:
    def __init__(self, path: str, read_wait: float, grab: bool = True) -> None:
        """While it is grabbed, nothing that it types reaches any other program."""
        if sys.platform != "linux":
            raise PartError(needs_linux("a keyboard reader"))
        self.path, self._read_wait, self._keystrokes = path, read_wait, Keystrokes()
        self._file: int | None = None
        try:
            self._file = os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
            status = os.fstat(self._file)
            self._device = status.st_ino, status.st_ctime_ns
            if self._device in _peoples_keyboards:
                self.close()
                raise APersonsKeyboard(path)
            if grab:
                _grab(self._file)
        except OSError as error:
            self.close()
            why = _WHY_NOT_OPEN.get(
                error.errno or 0, "is no input device. See /dev/input/by-path for those there are"
            )
            raise PartError(f"the keyboard {path} {why.format(path)}.") from None

    def typed(self) -> list[TypedNumber]:
        """What has been finished, or nothing after a wait with no key."""
        assert self._file is not None
        while select.select([self._file], [], [], self._read_wait)[0]:
            data = b""
            with suppress(OSError):
                data = os.read(self._file, _AT_A_TIME)
            if not data:
                raise PartError(f"the keyboard {self.path} stopped working. Check its USB plug and hub.")
            if typed := self._unless_a_persons(self._keystrokes.feed(data)):
                return typed
        return self._unless_a_persons(self._keystrokes.pause(self._read_wait))

    def receive(self) -> bytes:
        return "".join(f"{typed.digits}\n" for typed in self.typed()).encode()

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
        self._file = None

    def _unless_a_persons(self, typed: list[TypedNumber]) -> list[TypedNumber]:
        if self._keystrokes.is_a_persons:
            _peoples_keyboards.add(self._device)
            raise APersonsKeyboard(self.path)
        return typed


class TypedIds:
    """The parser of what a KeyboardPort receives, which is always whole lines."""

    def feed(self, data: bytes) -> list[str]:
        lines = data.decode().split()
        return [typed_uid(line) for line in lines if _FEWEST_DIGITS <= len(line) <= ID_DIGITS[-1]]

    def forget(self) -> None:
        pass


def _grab(file: int) -> None:
    import fcntl  # Windows has none

    try:
        fcntl.ioctl(file, _GRAB, 1)
    except OSError:
        # An emulated reader is on a pty or a pipe, which has no other listener to shut out.
        is_a_pty = os.isatty(file) and os.ttyname(file).startswith("/dev/pts/")
        if not (is_a_pty or stat.S_ISFIFO(os.fstat(file).st_mode)):
            raise
