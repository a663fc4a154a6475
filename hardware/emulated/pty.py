"""A serial port as a pseudo-terminal, which tells the speed that the host has set."""

import os
import re
import termios
import tty

_SPEEDS = {code: int(name[1:]) for name, code in vars(termios).items() if re.fullmatch(r"B[1-9]\d+", name)}
_OUTPUT_SPEED = 5


class Pty:
    def __init__(self) -> None:
        # The host's end is held open too, or the line would hang up whenever no host has it.
        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        self.path = os.ttyname(self._far)

    @property
    def speed(self) -> int | None:
        return _SPEEDS.get(termios.tcgetattr(self._far)[_OUTPUT_SPEED])

    def fileno(self) -> int:
        return self._near

    def read(self) -> bytes:
        return os.read(self._near, 4096)

    def write(self, data: bytes) -> None:
        os.write(self._near, data)

    def close(self) -> None:
        os.close(self._near)
        os.close(self._far)
